// This phone's back camera: its newest picture, and holding its focus and exposure still.

const SHORT_SIDE = 480; // pixels; the reader uses no more
const QUALITY = 0.8;
const PATIENCE = 2000; // milliseconds without a picture, as after a call or a sleep
const WISH = { facingMode: "environment", width: 640, height: 480, frameRate: 15 };

const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
const canvas = document.createElement("canvas");
/** @type {MediaStreamTrack | undefined} */
let track;
let held = false;

export async function openLens() {
  track?.stop();
  const stream = await navigator.mediaDevices.getUserMedia({ video: WISH });
  [[track], held, video.srcObject] = [stream.getVideoTracks(), false, stream];
  await video.play();
}

/** The next picture, or null if none comes. @returns {Promise<Blob | null>} */
export async function nextPicture() {
  const arrived = await new Promise((resolve) => {
    video.requestVideoFrameCallback(() => resolve(true));
    setTimeout(resolve, PATIENCE, false);
  });
  if (!arrived || track?.muted) return null;
  const { videoWidth: width, videoHeight: height } = video;
  const scale = Math.min(1, SHORT_SIDE / Math.min(width, height));
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, 0, 0, canvas.width, canvas.height);
  // Not toBlob, which Chromium puts off until it is idle.
  const bytes = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], { type: "image/jpeg" });
}

/** Where the browser can. It skips each set of wishes that it can't meet. @param {boolean} hold */
export function holdLens(hold) {
  if (!track || hold === held) return;
  held = hold;
  const mode = hold ? "manual" : "continuous";
  const { focusDistance } = /** @type {{focusDistance?: number}} */ (track.getSettings());
  const advanced = [{ focusMode: mode, ...(hold && { focusDistance }) }, { exposureMode: mode }];
  track.applyConstraints(/** @type {MediaTrackConstraints} */ ({ advanced })).catch(() => {});
}
