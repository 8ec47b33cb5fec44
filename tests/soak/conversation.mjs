import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const PATIENCE_MS = 20_000;

// A program that is spoken to line by line.
export class Conversation {
  constructor(program, args) {
    this.process = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
  }

  tell(text) {
    this.process.stdin.write(`${text}\n`);
  }

  // The match of the next line that fits. A hang, a crash or a reported error is thrown.
  async ask(text, pattern) {
    this.tell(text);
    const watchdog = setTimeout(() => this.process.kill('SIGKILL'), PATIENCE_MS);
    try {
      for (;;) {
        const { value: line, done } = await this.lines.next();
        if (done) throw new Error(`a crash or a hang after: ${text}`);
        if (/^(\?|info string error)/.test(line)) throw new Error(`${line} after: ${text}`);
        const match = pattern.exec(line);
        if (match) return match;
      }
    } finally {
      clearTimeout(watchdog);
    }
  }
}
