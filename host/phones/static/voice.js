// The host's voice on the room screen. A piece is its rate in 4 bytes and then 16-bit samples; an empty one cuts off.

let context = null;
let playing = new Set();
let busyUntil = 0;

export const isPlayingVoice = () => context !== null;

/** Browsers allow sound only from a click. */
export function switchVoice() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's mute switch silences it
  context?.close();
  context = context ? null : new AudioContext();
  playing = new Set();
  busyUntil = 0;
}

export function play(piece) {
  if (!context) return;
  if (piece.byteLength <= 4) {
    playing.forEach((source) => source.stop());
    busyUntil = 0;
    return;
  }
  const samples = Float32Array.from(new Int16Array(piece, 4), (sample) => sample / 32768);
  const buffer = context.createBuffer(1, samples.length, new DataView(piece).getUint32(0, true));
  buffer.getChannelData(0).set(samples);
  const source = Object.assign(context.createBufferSource(), { buffer, onended: () => playing.delete(source) });
  source.connect(context.destination);
  const start = Math.max(context.currentTime, busyUntil);
  source.start(start);
  busyUntil = start + buffer.duration;
  playing.add(source);
}
