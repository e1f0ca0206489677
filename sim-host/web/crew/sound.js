// Sounds, made from noise and tones, so that the page needs no recordings.

const SOUND_M_S = 340;
/** For each sound: its loudness, how long it takes to die away, and the pitch that its filter falls from and to. */
const NOISES = {
  gun: [1, 1.4, 1400, 60], burst: [0.45, 0.09, 2600, 700], shell: [1.4, 2.2, 700, 40],
  crack: [0.9, 0.16, 9000, 1800], clang: [1.2, 0.9, 5000, 200], thud: [0.7, 0.7, 900, 80], loaded: [0.35, 0.12, 1800, 500],
};
const BURST_ROUNDS = 6;

export class Sound {
  #isOn = true;
  #context = null;

  /** A browser allows sound only once a person has pressed something. */
  wake() {
    if (this.#context) return this.#context.resume();
    const context = (this.#context = new AudioContext());
    this.noise = context.createBuffer(1, 3 * context.sampleRate, context.sampleRate);
    this.noise.copyToChannel(Float32Array.from({ length: this.noise.length }, () => Math.random() * 2 - 1), 0);
    this.volume = new GainNode(context, { gain: 0.6 });
    this.volume.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    this.engine = new OscillatorNode(context, { type: "sawtooth", frequency: 30 });
    this.engineVolume = new GainNode(context, { gain: 0 });
    this.engine.connect(new BiquadFilterNode(context, { frequency: 150 })).connect(this.engineVolume).connect(this.volume);
    this.engine.start();
  }

  toggle() {
    this.#isOn = !this.#isOn;
    if (this.#context) this.volume.gain.value = this.#isOn ? 0.6 : 0;
  }

  /** The engine's note follows the speed. With `null` it stops. */
  hum(speed_m_s) {
    if (!this.#context) return;
    const now_s = this.#context.currentTime;
    this.engine.frequency.setTargetAtTime(30 + 3 * Math.min(20, speed_m_s), now_s, 0.4);
    this.engineVolume.gain.setTargetAtTime(speed_m_s === null ? 0 : 0.05 + Math.min(0.1, speed_m_s / 100), now_s, 0.4);
  }

  /** Plays one piece of gunfire, which is so far right of where the crew looks. */
  hear({ kind, is_heavy, at: { range_m } }, right_deg) {
    const name = { flash: is_heavy ? "gun" : "burst", burst: "shell", near_miss: "crack", hit: "clang", strike: is_heavy && "thud" }[kind];
    if (!name) return;
    const pan = range_m > 10 || kind === "near_miss" ? Math.sin((right_deg * Math.PI) / 180) : 0;
    const count = is_heavy ? 1 : BURST_ROUNDS;
    for (let round = 0; round < count; round++) this.play(name, { range_m, pan, delay_s: round * 0.09 });
    if (kind === "hit" && is_heavy) this.#ring();
  }

  /** What is far off comes late, quiet and dull. */
  play(name, { range_m = 0, pan = 0, delay_s = 0 } = {}) {
    const context = this.#context;
    if (!context) return;
    const [loudness, length_s, from_hz, to_hz] = NOISES[name];
    const [start_s, nearness] = [context.currentTime + delay_s + range_m / SOUND_M_S, 1 / (1 + range_m / 200)];
    const [source, filter, gain] = [new AudioBufferSourceNode(context, { buffer: this.noise }), new BiquadFilterNode(context), new GainNode(context)];
    filter.frequency.setValueAtTime(to_hz + from_hz * nearness, start_s).exponentialRampToValueAtTime(to_hz, start_s + length_s);
    gain.gain.setValueAtTime(loudness * nearness, start_s).exponentialRampToValueAtTime(0.001, start_s + length_s);
    source.connect(filter).connect(gain).connect(new StereoPannerNode(context, { pan })).connect(this.volume);
    source.start(start_s, Math.random() * 0.5, length_s);
  }

  /** Struck steel: a few tones that are no harmonics of each other. */
  #ring() {
    const context = this.#context;
    for (const frequency of context ? [310, 787, 1423] : []) {
      const [tone, gain] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
      gain.gain.setValueAtTime(0.25, context.currentTime).exponentialRampToValueAtTime(0.001, context.currentTime + 1.2);
      tone.connect(gain).connect(this.volume);
      tone.start();
      tone.stop(context.currentTime + 1.2);
    }
  }
}
