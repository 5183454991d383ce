export interface Question {
  title: string;
  /** What would be lost. */
  message: string;
  /** The verb on the button, such as "Remove". */
  action: string;
}

export const confirmation = $state<{ open?: Question & { answer(agreed: boolean): void } }>({});

/** Asks before something that cannot be undone. */
export function askToConfirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    confirmation.open = {
      ...question,
      answer(agreed) {
        confirmation.open = undefined;
        resolve(agreed);
      },
    };
  });
}
