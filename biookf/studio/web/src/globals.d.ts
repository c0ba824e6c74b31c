/** The bundled source of `graph/layout.worker.ts`; see `build.mjs`. */
declare const LAYOUT_WORKER: string;

declare module "*.css";
