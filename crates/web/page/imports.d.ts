// Texts that esbuild puts into the script.

declare module "hanten-worker" {
  const script: string;
  export default script;
}

declare module "*.in" {
  const text: string;
  export default text;
}
