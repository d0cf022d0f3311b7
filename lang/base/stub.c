// Binding a delay-loaded function; see stub.h.
#include "lang/base/stub.h"

void *bind_import(Import *import);
void *bind_import(Import *import) { return import->address = import->find(import->name); }
ENTRY_STUB(enter_import, bind_import);
