/** A reader such as `head` may close the pipe early, which is no fault. Output that is lost in any other way is. */
function onError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return;
  process.exitCode = 2;
  console.error(`governance: the output could not be written: ${error.message}`);
}

export const writeOut = (text: string): void =>
  void process.stdout.off('error', onError).on('error', onError).write(text);

export const writeErr = (text: string): void => void process.stderr.on('error', () => undefined).write(text);
