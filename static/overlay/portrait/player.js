// Plays the cues: the owner's own sound where there is one, else a few notes synthesised here.

const LONGEST = 10; // Seconds of an upload.
const FADE = 0.3;

// An instrument is its overtones, each [multiple of the pitch, loudness], and how fast a note swells.
const BELL = { attack: 0.005, overtones: [[1, 1], [2, 0.35], [3, 0.12], [4.2, 0.06]] };
const WOOD = { attack: 0.002, overtones: [[1, 1], [2.8, 0.25]] };
const HORN = { attack: 0.03, holds: true, overtones: [[1, 0.7], [1.004, 0.3], [2, 0.45], [3, 0.3], [4, 0.15], [5, 0.07]] };

// Each note is [instrument, MIDI pitch, start, length, loudness].
const run = (instrument, pitches, from, step, length, loudness) =>
  pitches.map((pitch, n) => [instrument, pitch, from + n * step, length, loudness]);
const TUNES = {
  thanks: run(BELL, [79, 84, 88], 0, 0.09, 0.8, 0.3),
  grand: [
    ...run(BELL, [72, 76, 79, 84, 88, 91], 0, 0.07, 0.7, 0.2),
    ...run(HORN, [60, 67, 72, 76], 0.42, 0, 1.1, 0.09),
    ...run(BELL, [96, 91, 96, 100], 0.5, 0.13, 1, 0.1),
  ],
  tick: [[WOOD, 83, 0, 0.14, 0.45]],
  buzzer: run(HORN, [50, 57, 62], 0, 0, 0.9, 0.17),
  winner: [
    ...run(HORN, [67, 67, 67], 0, 0.14, 0.12, 0.25),
    ...run(HORN, [64, 67, 72], 0.42, 0, 0.36, 0.14),
    ...run(HORN, [65, 69, 74], 0.8, 0, 0.18, 0.14),
    ...run(HORN, [60, 67, 72, 76], 1, 0, 1.1, 0.11),
    ...run(BELL, [84, 88, 91, 96], 1, 0.08, 0.9, 0.09),
  ],
};

export class Player {
  constructor(context) {
    this.context = context;
    this.volume = 100;
    this.own = new Map();
    this.limiter = new DynamicsCompressorNode(context, { threshold: -4, knee: 0, ratio: 20 });
    this.limiter.connect(context.destination);
  }

  // Resolves to whether it can be played. If not, the cue keeps its notes.
  async load(cue, url) {
    if (!url) return this.own.delete(cue);
    if (this.own.get(cue)?.url !== url) this.own.set(cue, { url });
    const own = this.own.get(cue);
    own.loading ??= this.decode(url).then((sound) => (own.sound = sound), () => (own.loading = null));
    return Boolean(await own.loading);
  }

  async decode(url) {
    const whole = await this.context.decodeAudioData(await (await fetch(url)).arrayBuffer());
    const { numberOfChannels, sampleRate } = whole;
    const kept = new AudioBuffer({ numberOfChannels, sampleRate, length: Math.min(whole.length, LONGEST * sampleRate) });
    for (let n = 0; n < numberOfChannels; n++) kept.copyToChannel(whole.getChannelData(n), n);
    return kept;
  }

  lengthOf(cue) {
    return this.own.get(cue)?.sound?.duration ?? Math.max(...TUNES[cue].map((note) => note[2] + note[3]));
  }

  play(cue, delay = 0) {
    const { context } = this;
    const at = context.currentTime + delay;
    const gain = (this.volume / 100) ** 2; // The ear hears it so.
    const out = new GainNode(context, { gain });
    out.connect(this.limiter);
    const buffer = this.own.get(cue)?.sound;
    if (!buffer) return TUNES[cue].forEach((note) => playNote(out, at, ...note));
    if (buffer.duration >= LONGEST) out.gain.setValueAtTime(gain, at + LONGEST - FADE).linearRampToValueAtTime(0, at + LONGEST);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(out);
    source.start(at);
  }
}

function playNote(out, at, instrument, pitch, start, length, loudness) {
  const [from, to] = [at + start, at + start + length];
  for (const [multiple, share] of instrument.overtones) {
    const tone = new OscillatorNode(out.context, { frequency: multiple * 440 * 2 ** ((pitch - 69) / 12) });
    const shape = new GainNode(out.context, { gain: 0 });
    shape.gain.setValueAtTime(0, from).linearRampToValueAtTime(loudness * share, from + instrument.attack);
    if (instrument.holds) shape.gain.linearRampToValueAtTime(0.7 * loudness * share, from + 0.6 * length);
    shape.gain.exponentialRampToValueAtTime(0.0005, to);
    tone.connect(shape).connect(out);
    tone.start(from);
    tone.stop(to);
  }
}

export const CUES = Object.keys(TUNES);
