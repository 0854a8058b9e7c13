// A photo from the camera: live video where the browser allows it, and the phone's own camera app elsewhere.

import { t } from "../../core/i18n.js";
import { Problem } from "../../core/problem.js";
import { attempt } from "../alert.js";
import { button } from "../controls/controls.js";
import { openDialog } from "../controls/dialog.js";
import { div, el, penOf } from "../dom.js";
import { blobOf } from "./picture-url.js";
import { upload } from "./upload.js";

/** @import { Attributes } from "../dom.js" */

/**
 * @param {(photo: Blob) => unknown} take
 * @param {Attributes} [attributes]
 */
export function choosePhoto(take, attributes = {}) {
  const picker = el("input", { type: "file", accept: "image/*", ...attributes });
  picker.onchange = () => picker.files?.[0] && take(picker.files[0]);
  picker.click();
}

/**
 * The square in the middle, which is what the preview shows.
 * @param {HTMLVideoElement} video
 */
function snapshot(video) {
  const side = Math.min(video.videoWidth, video.videoHeight);
  const canvas = el("canvas", { width: side, height: side });
  penOf(canvas).drawImage(video, (side - video.videoWidth) / 2, (side - video.videoHeight) / 2);
  return blobOf(canvas.toDataURL("image/jpeg"));
}

export async function openCamera() {
  const use = (/** @type {Blob} */ photo) => attempt(() => upload(photo));
  // Over plain HTTP, as in a classroom, browsers offer no live video.
  if (!navigator.mediaDevices || matchMedia("(pointer: coarse)").matches)
    return choosePhoto(use, { capture: "environment" });
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } }).catch((error) => {
    throw new Problem(error.name === "NotAllowedError" ? "camera_denied" : "no_camera");
  });
  const video = Object.assign(el("video", { class: "pad", playsinline: true }), { srcObject: stream, muted: true });
  await video.play();
  const take = () => {
    const photo = snapshot(video);
    dialog.close();
    use(photo);
  };
  const dialog = openDialog(t("camera"), video, div("row", button(t("camera.take"), take, { class: "primary" })));
  dialog.addEventListener("close", () => {
    for (const track of stream.getTracks()) track.stop();
  });
}
