/** Keeps the tables that were built last, up to so many bytes, and always the very last. Gives the function that finds or builds one. */
export function recentTables<Table>(
  mostBytes: number,
  bytesOf: (table: Table) => number,
): (key: string, build: () => Table) => Table {
  const recent: {key: string; table: Table}[] = [];
  return (key, build) => {
    const known = recent.find((entry) => entry.key === key);
    if (known) return known.table;
    recent.unshift({key, table: build()});
    while (recent.length > 1 && recent.reduce((bytes, {table}) => bytes + bytesOf(table), 0) > mostBytes) recent.pop();
    return recent[0].table;
  };
}
