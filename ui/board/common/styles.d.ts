/** tools/bundle makes a style sheet a module that exports its text. */
declare module "*.css" {
  const text: string;
  export default text;
}
