// One value in the browser's storage. Where storage is shut or full, play goes on without it.
export function shelf(storage, key) {
  return {
    read() {
      try {
        return window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, value);
      } catch {
        // The value then lasts only as long as the page.
      }
    },
  };
}
