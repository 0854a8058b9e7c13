// The little that the core modules read from the page as they load.

globalThis.document = { getElementById: () => ({ textContent: process.env.LIMITS }) };
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
