/** Slack allows a workspace about this many `chat.update` calls a minute. */
const EDITS_PER_MINUTE = 50;

/** An open card is owed step 3 and then its buttons. */
const EDITS_OWED = 2;

/** Counts edits, so that progress spends only those that no result will need. */
export interface EditBudget {
  spend(): void;
  /** Sets edits aside for a card until the returned function is called. */
  reserve(): () => void;
  hasSpare(): boolean;
}

export function createEditBudget(): EditBudget {
  const spent: number[] = [];
  let open = 0;
  return {
    spend() {
      if (spent.push(Date.now()) > EDITS_PER_MINUTE) spent.shift();
    },
    reserve() {
      open++;
      return () => {
        open--;
      };
    },
    hasSpare() {
      const recent = spent.filter((at) => at > Date.now() - 60_000).length;
      return recent + (open + 1) * EDITS_OWED <= EDITS_PER_MINUTE;
    },
  };
}
