/** Words that mark a size or an edition of a model, whoever makes it. */
export const VARIANT =
  'Mini|Nano|Micro|Tiny|Small|Medium|Large|XL|Lite|Light|Air|Pro|Plus|Max|Ultra|Turbo|Flash|Fast|Deep|Edge|Vision|Omni|Coder|Instruct|Thinking';
