// Written by the build at the top of embed.js.
declare const OPTION_NAMES: string[];
