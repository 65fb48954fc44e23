// What is added to the libraries' sources, mostly so that the WebAssembly engine gives the native program's results.

export interface Correction {
  file: string;
  /** Occurs once in the file. */
  before: string;
  insert: string;
}

export const libuvCorrections: Correction[] = [
  // This header would undo the error numbers of wasm/libraries/uv_prelude.h.
  {
    file: 'src/uv-common.h',
    before: '#define ARRAY_SIZE',
    insert: '#undef UV__ERR\n#define UV__ERR(x) AS_ON_LINUX(x)\n',
  },
];

const takeStringsAsNames = `
static BOOL is_module_name(JSParseState *s) {
  if (s->token.val == TOK_STRING) {
    JSAtom name = JS_ValueToAtom(s->ctx, s->token.u.str.str);
    free_token(s, &s->token);
    s->token.val = TOK_IDENT;
    s->token.u.ident.atom = name;
  }
  return token_is_ident(s->token.val);
}
#define token_is_ident(kind) is_module_name(s)
`;

/** This release is older than the native program's, and treats modules otherwise than that does. */
export const quickjsCorrections: Correction[] = [
  // Every run would grow this table several times, and search long chains meanwhile.
  { file: 'quickjs.c', before: 'p = js_atom_init;', insert: 'if (JS_ResizeAtomHash(rt, 8192)) return -1; ' },
  // Some errors mean that this build lacks something. The compiler of bytecode does not define this function.
  {
    file: 'quickjs.c',
    before: 'obj = JS_NewObjectProtoClass(ctx, ctx->native_error_proto[error_num],',
    insert:
      'extern void on_engine_error(JSContext *, const char *) __attribute__((weak)); ' +
      'if (on_engine_error) on_engine_error(ctx, buf); ',
  },
  // An export's name may be a string, as in `export { a as 'a-b' }`.
  {
    file: 'quickjs.c',
    before: 'static __exception int js_parse_export(JSParseState *s)\n{',
    insert: takeStringsAsNames,
  },
  { file: 'quickjs.c', before: 'import_name = JS_DupAtom(ctx, s->token', insert: '\n#undef token_is_ident\n' },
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
