// A ring whose every text is as long or as awkward as a preset allows.

const NAMES = [
  'Подарочный сертификат 🎁',
  'Достопримечательность',
  'ЖЩШЮЖЩШЮЖЩШЮЖЩШЮЖЩШЮЖЩШЮ',
  'Фотосессия со стримером',
  '<b>Мороженое</b>',
  'שלום עולם',
  'Повезёт в следующий раз',
];
const cell = (name, index) =>
  `[[cells]]\nname = "${name}"\nweight = ${index ? 250_000 * (1 + (index % 4)) : 1}\nquantity = 999\n${index % 3 ? 'emoji = "🍦"' : ''}\n`;

export const LONG_RING = `game = "ring"\ntitle = "Большой новогодний розыгрыш подарков"\n${NAMES.map(cell).join('')}kind = "blank"\n`;
export const LONG_PERSON = 'Константин Константинопольский-Преображенский 👨‍👩‍👧‍👦';
