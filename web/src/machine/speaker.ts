// Tones, through Web Audio.

import type { Sound } from "#engine";

const VOLUME = 0.06;
/** A program may ask for tones faster than they sound. Those further ahead are dropped. */
const LONGEST_QUEUE_SECONDS = 60;
/** A waveform comes a frame at a time. It starts this late, so that a late frame leaves no gap. */
const WAVEFORM_DELAY_SECONDS = 0.05;
const WAVEFORM_BITS = 128;

export class Speaker {
  private context: AudioContext | undefined;
  private output: GainNode | undefined;
  /** When the last tone that was asked for ends. */
  private busyUntil = 0;
  /** How far into its bits the last waveform had come. */
  private position = 0;

  constructor(public isMuted: boolean) {}

  /** Some browsers allow sound only if it was switched on during a click or a key press. */
  wake(): void {
    if (!this.isMuted) {
      this.context ??= new AudioContext();
      void this.context.resume();
    }
  }

  /** Sounds a tone after those that are sounding. One of no length cuts them off. */
  play({ hertz, milliseconds, waveform }: Sound): void {
    if (milliseconds === 0) {
      this.silence();
      return;
    }
    const { context } = this;
    if (this.isMuted || context === undefined) {
      return;
    }
    const delay = waveform === undefined ? 0 : WAVEFORM_DELAY_SECONDS;
    const start =
      this.busyUntil > context.currentTime ? this.busyUntil : context.currentTime + delay;
    if (start > context.currentTime + LONGEST_QUEUE_SECONDS) {
      return;
    }
    // Whole samples, so that one piece of a waveform meets the next without a click.
    const length = Math.round((milliseconds / 1000) * context.sampleRate);
    const firstSample = Math.round(start * context.sampleRate);
    this.busyUntil = (firstSample + length) / context.sampleRate;
    // A rest is a tone that nobody could hear.
    if (hertz <= 0 || hertz >= context.sampleRate / 2 || length === 0) {
      return;
    }
    if (this.output === undefined) {
      this.output = new GainNode(context, { gain: VOLUME });
      this.output.connect(context.destination);
    }
    const source =
      waveform === undefined
        ? new OscillatorNode(context, { type: "square", frequency: hertz })
        : new AudioBufferSourceNode(context, { buffer: this.render(waveform, length, context) });
    source.connect(this.output);
    source.start(firstSample / context.sampleRate);
    source.stop(this.busyUntil);
  }

  /** Cuts off the tone that is sounding, and all that wait. */
  silence(): void {
    this.output?.disconnect();
    this.output = undefined;
    this.busyUntil = 0;
  }

  /** The next so many samples of a waveform. */
  private render(
    [bytes, rate]: [number[], number],
    length: number,
    { sampleRate }: AudioContext,
  ): AudioBuffer {
    const samples = new Float32Array(length);
    for (let index = 0; index < length; index++) {
      const bit = Math.floor(this.position);
      samples[index] = ((bytes[bit >> 3] ?? 0) << (bit & 7)) & 0x80 ? 1 : -1;
      this.position = (this.position + rate / sampleRate) % WAVEFORM_BITS;
    }
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(samples, 0);
    return buffer;
  }
}
