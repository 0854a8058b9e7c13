// A photo from the camera: live video where the browser allows it, and the phone's own camera app elsewhere.

import { t } from "../../core/i18n.js";
import { Problem } from "../../core/problem.js";
import { attempt } from "../alert.js";
import { button } from "../controls/controls.js";
import { openDialog } from "../controls/dialog.js";
import { div, el, penOf } from "../dom.js";
import { blobOf } from "./picture-url.js";
import { upload } from "./upload.js";

function openCameraApp() {
  const picker = el("input", { type: "file", accept: "image/*", capture: "environment" });
  picker.onchange = () => attempt(async () => picker.files?.[0] && upload(picker.files[0]));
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
  // Over plain HTTP, as in a classroom, browsers offer no live video.
  if (!navigator.mediaDevices || matchMedia("(pointer: coarse)").matches) return openCameraApp();
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } }).catch((error) => {
    throw new Problem(error.name === "NotAllowedError" ? "camera_denied" : "no_camera");
  });
  const video = Object.assign(el("video", { class: "pad", playsinline: true }), { srcObject: stream, muted: true });
  await video.play();
  const take = () => {
    const photo = snapshot(video);
    dialog.close();
    attempt(() => upload(photo));
  };
  const dialog = openDialog(t("camera"), video, div("row", button(t("camera.take"), take, { class: "primary" })));
  dialog.addEventListener("close", () => {
    for (const track of stream.getTracks()) track.stop();
  });
}
