// Plays the sounds that the module synthesises.

import { sampleRate, samplesOf } from "#wasm";

export class Speaker {
  private context: AudioContext | undefined;
  private readonly buffers = new Map<number, AudioBuffer>();

  /** To be called on each key and touch, since browsers allow sound only after one. */
  wake(): void {
    this.context ??= new AudioContext();
    if (this.context.state !== "running") void this.context.resume();
  }

  play(sound: number): void {
    // Sounds given to a suspended context would all come at once when it resumes.
    if (this.context?.state !== "running") return;
    const source = new AudioBufferSourceNode(this.context, { buffer: this.buffer(sound) });
    source.connect(this.context.destination);
    source.start();
  }

  close(): void {
    void this.context?.close();
  }

  private buffer(sound: number): AudioBuffer {
    let buffer = this.buffers.get(sound);
    if (!buffer) {
      const samples = samplesOf(sound);
      buffer = new AudioBuffer({ length: samples.length, sampleRate: sampleRate() });
      buffer.getChannelData(0).set(samples);
      this.buffers.set(sound, buffer);
    }
    return buffer;
  }
}
