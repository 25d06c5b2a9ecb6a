type PastResult = LogEntry;
