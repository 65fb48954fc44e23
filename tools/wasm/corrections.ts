// Where the older release of QuickJS runs modules in another order than the native program's release and V8 do.

export interface Correction {
  file: string;
  /** Occurs once in the file. */
  before: string;
  insert: string;
}

export const quickjsCorrections: Correction[] = [
  // A module that only waited for another's top-level await is done. A later importer would wait for it for ever.
  { file: 'quickjs.c', before: 'js_set_module_evaluated(ctx, m);', insert: 'm->async_evaluation = FALSE; ' },
  // The import of a module that fails is rejected before the imports of those that waited for it.
  {
    file: 'quickjs.c',
    before: 'module->eval_has_exception = TRUE;',
    insert:
      'module->async_evaluation = FALSE; if (!JS_IsUndefined(module->promise)) ' +
      'JS_FreeValue(ctx, JS_Call(ctx, module->resolving_funcs[1], JS_UNDEFINED, 1, &error)); ',
  },
];
