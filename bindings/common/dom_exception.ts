import { defineHidden, tagClasses } from './properties.ts';

// The numeric codes of Web IDL's error names table, with the constant that stands for each.
const legacyCodes: Record<string, [code: number, constant: string]> = {
  IndexSizeError: [1, 'INDEX_SIZE_ERR'],
  HierarchyRequestError: [3, 'HIERARCHY_REQUEST_ERR'],
  WrongDocumentError: [4, 'WRONG_DOCUMENT_ERR'],
  InvalidCharacterError: [5, 'INVALID_CHARACTER_ERR'],
  NoModificationAllowedError: [7, 'NO_MODIFICATION_ALLOWED_ERR'],
  NotFoundError: [8, 'NOT_FOUND_ERR'],
  NotSupportedError: [9, 'NOT_SUPPORTED_ERR'],
  InUseAttributeError: [10, 'INUSE_ATTRIBUTE_ERR'],
  InvalidStateError: [11, 'INVALID_STATE_ERR'],
  SyntaxError: [12, 'SYNTAX_ERR'],
  InvalidModificationError: [13, 'INVALID_MODIFICATION_ERR'],
  NamespaceError: [14, 'NAMESPACE_ERR'],
  InvalidAccessError: [15, 'INVALID_ACCESS_ERR'],
  TypeMismatchError: [17, 'TYPE_MISMATCH_ERR'],
  SecurityError: [18, 'SECURITY_ERR'],
  NetworkError: [19, 'NETWORK_ERR'],
  AbortError: [20, 'ABORT_ERR'],
  URLMismatchError: [21, 'URL_MISMATCH_ERR'],
  QuotaExceededError: [22, 'QUOTA_EXCEEDED_ERR'],
  TimeoutError: [23, 'TIMEOUT_ERR'],
  InvalidNodeTypeError: [24, 'INVALID_NODE_TYPE_ERR'],
  DataCloneError: [25, 'DATA_CLONE_ERR'],
};

export class DOMException extends Error {
  readonly #name: string;

  constructor(message: unknown = '', options: string | { name?: string; cause?: unknown } = 'Error') {
    super(`${message}`, typeof options === 'object' ? options : undefined);
    this.#name = typeof options === 'object' ? `${options?.name ?? 'Error'}` : `${options}`;
    defineHidden(this, 'stack', this.stack?.replace(/^[^:\n]*/, this.#name));
  }

  // The engine reads the name for the stack's first line before the field exists.
  get name(): string {
    return #name in this ? this.#name : 'Error';
  }

  get code(): number {
    return Object.hasOwn(legacyCodes, this.#name) ? legacyCodes[this.#name][0] : 0;
  }
}

for (const [value, constant] of Object.values(legacyCodes)) {
  for (const owner of [DOMException, DOMException.prototype]) Object.defineProperty(owner, constant, { value });
}
tagClasses(DOMException);
