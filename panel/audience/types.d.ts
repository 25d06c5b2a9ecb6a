// What the panel is told of the audience: the `audience` message, and `GET /api/audience`. Each game adds
// its own desk to the common one, and each queue is there under its name.

interface AudienceDesk extends ChatDesk, GiveawayDesk {
  options: Record<string, any>;
  /** Each queue, as an `AudienceLine`. */
  [queue: string]: any;
}
