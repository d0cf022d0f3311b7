// Reading or lowering a statement of the library; see library_ir.h.
#include "runtime/load/library_ir.h"

#include "runtime/load/front_end.h"
#include "runtime/load/library.h"

static Symbol *name_of_module(void *value) {
  Module *module = value;
  return module->header.type == type_Module && module->is_library ? module->name : NULL;
}

static void *module_named(Symbol *name) { return library_module(name); }

const ArchiveHost library_archive_host = {name_of_module, module_named, literal_node};

static Node *last_argument(const Node *form) { return form->args.items[form->args.count - 1]; }

Node *without_docstring(Node *tree) {
  bool is_documented = IS_FORM(tree, "macrocall") && tree->args.items[0]->kind == NODE_GLOBAL &&
                       tree->args.items[0]->name == SYM("@doc");
  return is_documented ? last_argument(tree) : tree;
}

// The definition with `nothing` for its body.
static Node *without_body(const Node *tree) {
  Node *copy = form_node(tree->head, tree->args.items, tree->args.count);
  Node **last = &copy->args.items[copy->args.count - 1];
  if (IS_FORM(tree, "macrocall"))
    *last = without_body(*last);
  else if (tree->args.count == 2)
    *last = FORM("block", new_node(NODE_NOTHING));
  return copy;
}

const Text *library_source(const LibraryFile *file) {
  static BundleReader reader;
  static Text *texts; // by file
  if (!texts) texts = NEW_ARRAY(Text, library_file_count);
  reader.bundle = library_sources;
  int index = (int)(file - library_files);
  if (!texts[index].bytes) texts[index] = read_item(&reader, index);
  return &texts[index];
}

Node *parse_entry(const LibraryEntry *entry, Location *start) {
  const LibraryFile *file = &library_files[entry->file];
  const Text *text = library_source(file);
  Source source = {text->bytes, text->length, intern(file->path), entry->offset, entry->line};
  return next_statement(&source, start);
}

// Its identity is the same in the build as afterwards, and no script's statement has it.
static IrFunction *lower_entry(const LibraryEntry *entry, Part part) {
  Location location;
  Node *tree = without_docstring(parse_entry(entry, &location));
  return lower_statement(library_module(intern(library_files[entry->file].module)),
                         part == PART_OUTLINE ? without_body(tree) : tree, location,
                         library_entries - entry - 1, false);
}

// NULL if the archive lacks it.
static IrFunction *read_part(const LibraryEntry *entry, Part part) {
  static BundleReader reader = {&library_archive};
  if (library_archive.count == 0) return NULL;
  Phase outer = enter_phase(PHASE_LOWER);
  Text item = read_item(&reader, (int)(entry - library_entries) * PART_COUNT + (int)part);
  const char *names = at_bound(&library_archive, library_archive.count);
  IrFunction *ir = item.length ? read_ir(item.bytes, names, &library_archive_host) : NULL;
  enter_phase(outer);
  return ir;
}

IrFunction *library_ir(const LibraryEntry *entry, Part part) {
  IrFunction *ir = read_part(entry, part);
  return ir ? ir : lower_entry(entry, part);
}
