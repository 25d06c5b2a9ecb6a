// Fills in a text from the locales. Every page shares it, so it imports nothing and reads no page.

/** Making a formatter takes far longer than using one. @type {Map<string, ReturnType<typeof makeFormats>>} */
const formatsByLanguage = new Map();

/** @param {string} languageCode */
function makeFormats(languageCode) {
  return {
    plural: new Intl.PluralRules(languageCode),
    number: new Intl.NumberFormat(languageCode),
    tenths: new Intl.NumberFormat(languageCode, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
  };
}

/** @param {string} languageCode */
export function formatsOf(languageCode) {
  const formats = formatsByLanguage.get(languageCode) ?? makeFormats(languageCode);
  formatsByLanguage.set(languageCode, formats);
  return formats;
}

/**
 * `count` chooses the plural form, and is written with digit groups. An argument is never read as a placeholder.
 * @param {string | Record<string, string>} entry A text, or its plural forms.
 * @param {Record<string, string | number>} args
 * @param {string} languageCode
 */
export function formatMessage(entry, args, languageCode) {
  const template =
    typeof entry === 'string' ? entry : pluralForm(entry, Number(args.count ?? 0), languageCode);
  return template.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = args[name] ?? placeholder;
    return name === 'count' && typeof value === 'number'
      ? formatsOf(languageCode).number.format(value)
      : String(value);
  });
}

/** A chance in percent, to a tenth and with no sign. One that is possible never reads as zero. @param {number} value @param {boolean} possible @param {string} languageCode */
export function formatChance(value, possible, languageCode) {
  const isTiny = possible && value < 0.05;
  return `${isTiny ? '<' : ''}${formatsOf(languageCode).tenths.format(isTiny ? 0.1 : value)}`;
}

/** @param {Record<string, string>} forms @param {number} count @param {string} languageCode */
function pluralForm(forms, count, languageCode) {
  const form = formatsOf(languageCode).plural.select(count);
  // Russian has no `other` in the locales: a fraction reads as `few` does.
  return forms[form] ?? forms.other ?? forms.few;
}
