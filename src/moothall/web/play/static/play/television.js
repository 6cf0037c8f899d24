// Nobody touches a television for hours, so it must not go to sleep. Only a secure page may ask that.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

document.getElementById("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
