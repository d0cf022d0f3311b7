// Desugaring of brackets: indexing with `begin` and `end`, array literals, and generators.
#include "lang/lower/desugar.h"

struct Indexing {
  Node *array;      // shared
  NodeList earlier; // the indices before this one, shared
  int plain_count;  // how many of those are not splats
  bool is_only_index, has_bound;
};

Term *index_bound(Lowering *l, bool is_end) {
  Indexing *indexing = l->around.indexing;
  indexing->has_bound = true;
  Term *function = is_end ? BASE(l, "lastindex") : BASE(l, "firstindex");
  l->around.indexing = NULL; // a macro can write an array that is itself named `end`
  Term *call = CALL(l, function, desugar(l, indexing->array));
  l->around.indexing = indexing;
  if (indexing->is_only_index) return call;
  Term *dimension = int_term(l, indexing->plain_count + 1);
  for (int i = 0; indexing->plain_count < indexing->earlier.count && i < indexing->earlier.count;
       i++) {
    Node *index = indexing->earlier.items[i];
    if (IS_FORM(index, "..."))
      dimension =
          CALL(l, BASE(l, "+"), dimension, CALL(l, BASE(l, "length"), desugar(l, ARG(index, 0))));
  }
  PUSH(call->parts, dimension);
  return call;
}

static void reject_keywords(Lowering *l, NodeList items) {
  if (has_form(items, SYM("parameters"))) reject(l, "unexpected semicolon in array expression");
  if (has_form(items, SYM("="))) reject(l, "misplaced assignment statement in brackets");
}

Node *shared_ref(Lowering *l, Node *ref, Term *first) {
  reject_keywords(l, args_from(ref, 1));
  Indexing indexing = {.array = shared(l, ARG(ref, 0)), .is_only_index = ref->args.count == 2};
  Indexing *outside = l->around.indexing;
  l->around.indexing = &indexing;
  Node *result = FORM("ref", indexing.array);
  for (int i = 1; i < ref->args.count; i++) {
    Node *index = ARG(ref, i);
    index = IS_FORM(index, "kw") ? FORM("kw", ARG(index, 0), shared(l, ARG(index, 1)))
                                 : shared(l, index);
    PUSH(result->args, index);
    indexing.earlier = args_from(result, 1);
    indexing.plain_count += !IS_FORM(index, "...");
  }
  l->around.indexing = outside;
  if (indexing.has_bound && indexing.array != ARG(ref, 0))
    PUSH(first->parts, desugar(l, indexing.array));
  bool has_splat = indexing.plain_count < ref->args.count - 1;
  for (int i = 1; has_splat && i < ref->args.count; i++) {
    Node *index = ARG(result, i);
    if (index != ARG(ref, i) && !IS_FORM(index, "kw"))
      PUSH(first->parts, desugar(l, IS_FORM(index, "...") ? ARG(index, 0) : index));
  }
  return result;
}

Term *desugar_ref(Lowering *l, Node *form) {
  Term *first = LEAF(l, TERM_BLOCK);
  Node *ref = shared_ref(l, form, first), *call = FORM("call", BASE_NODE(l, "getindex"));
  for (int i = 0; i < ref->args.count; i++) PUSH(call->args, ARG(ref, i));
  return after(l, first, desugar_call(l, call));
}

Term *desugar_vect(Lowering *l, Node *form) {
  reject_keywords(l, form->args);
  return call_with(l, CALL(l, BASE(l, "vect")), form->args);
}

// A call of Base.`name`, or of its typed variant if `type` is not NULL.
static Node *concatenation_call(Lowering *l, const char *name, Node *type) {
  void *base = l->options->host->base;
  if (!type) return FORM("call", global_node(base, intern(name)));
  return FORM("call", global_node(base, intern(format("typed_%s", name))), type);
}

static Term *concatenate(Lowering *l, Node *call, NodeList items) {
  reject_keywords(l, items);
  for (int i = 0; i < items.count; i++) PUSH(call->args, items.items[i]);
  return call_with(l, CALL(l, desugar(l, ARG(call, 0))), args_from(call, 1));
}

// `[a b; c d]`: the length of each row, then all the items. With a splat, each row is first
// gathered in a tuple, to be measured.
static Term *concatenate_rows(Lowering *l, Node *type, NodeList written) {
  NodeList rows = {0}, items = {0};
  bool has_splat = false;
  for (int i = 0; i < written.count; i++) {
    Node *row = IS_FORM(written.items[i], "row") ? written.items[i] : FORM("row", written.items[i]);
    reject_keywords(l, row->args);
    has_splat |= has_form(row->args, SYM("..."));
    PUSH(rows, row);
  }
  Node *lengths = EMPTY_FORM("tuple");
  for (int i = 0; i < rows.count; i++) {
    NodeList row = rows.items[i]->args;
    if (has_splat) {
      Node *tuple = shared(l, form_node(SYM("tuple"), row.items, row.count));
      PUSH(lengths->args, FORM("call", CORE_NODE(l, "nfields"), tuple));
      PUSH(items, FORM("...", tuple));
    } else {
      PUSH(lengths->args, int_node(row.count));
      for (int j = 0; j < row.count; j++) PUSH(items, row.items[j]);
    }
  }
  Node *call = concatenation_call(l, "hvcat", type);
  PUSH(call->args, lengths);
  return concatenate(l, call, items);
}

// `[a; b;; c; d]`: nested calls, each along one dimension.
static Term *concatenate_along(Lowering *l, Node *type, Node *dimension, NodeList parts) {
  check_nesting(l);
  if (dimension->kind != NODE_INTEGER) reject(l, "malformed `ncat` expression");
  NodeList items = {0};
  for (int i = 0; i < parts.count; i++) {
    Node *part = parts.items[i];
    Term *inner = IS_FORM(part, "row") ? concatenate_along(l, type, int_node(2), part->args)
                  : IS_FORM(part, "nrow")
                      ? concatenate_along(l, type, ARG(part, 0), args_from(part, 1))
                      : NULL;
    PUSH(items, inner ? stand_in(once_term(l, inner)) : part);
  }
  Node *call = concatenation_call(l, "cat_along", type);
  PUSH(call->args, stand_in(once_term(l, singleton(l, BASE(l, "Val"), desugar(l, dimension)))));
  return concatenate(l, call, items);
}

Term *desugar_concatenation(Lowering *l, Node *form) {
  bool is_typed = form->head->text[0] == 't';
  Node *type = is_typed ? shared(l, ARG(form, 0)) : NULL;
  NodeList items = args_from(form, is_typed);
  if (IS_FORM(form, "ncat") || IS_FORM(form, "typed_ncat"))
    return concatenate_along(l, type, items.items[0], args_from(form, is_typed + 1));
  if (IS_FORM(form, "hcat") || IS_FORM(form, "typed_hcat"))
    return concatenate(l, concatenation_call(l, "hcat", type), items);
  if (has_form(items, SYM("row"))) return concatenate_rows(l, type, items);
  return concatenate(l, concatenation_call(l, "vcat", type), items);
}

// The function that a generator applies to each item: `pattern -> body`, except that a type in the
// pattern converts the item, and `return` is not allowed.
static Term *function_of(Lowering *l, Node *pattern, Node *body) {
  if (!l->spellings && pattern->kind == NODE_NAME && body->kind == NODE_NAME &&
      !is_placeholder(body) && name_identity(pattern) == name_identity(body))
    return BASE(l, "identity"); // as in Julia; reducing an empty generator can tell
  Node *block = FORM("block", FORM("meta", name_node(SYM("generator"))));
  if (IS_FORM(pattern, "::")) {
    Node *item = made_up_name();
    PUSH(block->args, FORM("local", FORM("=", pattern, item)));
    pattern = item;
  }
  PUSH(block->args, body);
  return desugar(l, FORM("->", FORM("tuple", pattern), block));
}

Term *desugar_generator(Lowering *l, Node *form) {
  Node *filter = form->args.count == 2 && IS_FORM(ARG(form, 1), "filter") ? ARG(form, 1) : NULL;
  NodeList ranges = args_from(filter ? filter : form, 1);
  Node *pattern = EMPTY_FORM("tuple");
  Term *source = CALL(l, BASE(l, "product"));
  for (int i = 0; i < ranges.count; i++) {
    // `@.` puts a dot on these too, where it means nothing.
    if (!IS_FORM(ranges.items[i], "=") && !IS_FORM(ranges.items[i], ".="))
      reject(l, "invalid iteration specification");
    PUSH(pattern->args, ARG(ranges.items[i], 0));
    PUSH(source->parts, desugar(l, ARG(ranges.items[i], 1)));
  }
  if (ranges.count == 1) {
    pattern = ARG(pattern, 0);
    source = source->parts.items[1];
  }
  if (filter) source = CALL(l, BASE(l, "Filter"), function_of(l, pattern, ARG(filter, 0)), source);
  return CALL(l, BASE(l, "Generator"), function_of(l, pattern, ARG(form, 0)), source);
}

Term *desugar_flatten(Lowering *l, Node *form) {
  return CALL(l, BASE(l, "Flatten"), desugar(l, ARG(form, 0)));
}

Term *desugar_comprehension(Lowering *l, Node *form) {
  bool is_typed = IS_FORM(form, "typed_comprehension");
  Term *call = CALL(l, BASE(l, "collect"));
  if (is_typed) PUSH(call->parts, desugar(l, ARG(form, 0)));
  NodeList rest = args_from(form, is_typed);
  Node *items =
      rest.count == 1 ? rest.items[0] : form_node(SYM("generator"), rest.items, rest.count);
  PUSH(call->parts, desugar(l, items));
  return call;
}
