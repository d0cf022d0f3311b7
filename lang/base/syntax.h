// Syntax trees: a program's text, with its nesting made explicit.
//
// A leaf is a name or a literal. Every other node is a *form*: a head, which says what construct it
// is, and a list of arguments. Written as (head arguments...),
//
//     a[i] + 1      is   (call + (ref a i) 1)
//     y = 2x + 1    is   (= y (call + (call * 2 x) 1))
//
// An operator is only the name of a function, and precedence has become the shape of the tree.
//
// Macros receive and return these trees, so each has exactly the shape of Julia's `Expr` for the
// same text, line nodes included, and the runtime converts between the two node for node.
//
// The front end knows nothing of the runtime: values and modules are opaque pointers here.
#pragma once

#include "lang/base/symbol.h"

typedef struct {
  Symbol *file; // NULL if unknown
  int line;
} Location;

// As messages show it.
static inline const char *file_name(Location location) {
  return location.file ? location.file->text : "none";
}

typedef enum {
  NODE_NAME,   // a Symbol
  NODE_FORM,   // an Expr
  NODE_QUOTED, // a QuoteNode
  NODE_LINE,   // a LineNumberNode
  NODE_GLOBAL, // a GlobalRef
  NODE_NOTHING,
  NODE_BOOL,
  NODE_INTEGER,
  NODE_FLOAT,
  NODE_CHAR,
  NODE_STRING,
  NODE_VALUE, // any other value, spliced in by a macro or by eval
} NodeKind;

typedef struct Node Node;
typedef LIST(Node *) NodeList;

// One macro expansion. Two names are the same variable only if they came from the same one.
typedef struct Expansion Expansion;

struct Node {
  NodeKind kind;
  union {
    struct {
      Symbol *name;         // NODE_NAME and NODE_GLOBAL
      void *module;         // NODE_GLOBAL; the parser leaves NULL, which means Core
      Expansion *expansion; // NODE_NAME, once macros are expanded; NULL for the user's own text
    };
    struct {
      Symbol *head;
      NodeList args;
    };
    Node *quoted;
    Location location;
    bool boolean;
    struct {
      uint64_t low, high; // two's complement
      int bits;           // 8, 16, 32, 64 or 128
      bool is_signed;
    } integer;
    struct {
      double value;
      int bits; // 32 or 64
    } real;
    uint32_t character; // as a Char holds it: the UTF-8 bytes, the first one uppermost
    struct {
      const char *bytes;
      size_t length;
    } string;
    void *value;
  };
};

// Why text could not be parsed or a tree could not be lowered.
typedef struct {
  const char *message; // NULL if nothing went wrong
  Location location;
  int column;              // in characters, from 1; 0 if unknown
  const char *source_line; // the text of that line, or NULL
  bool is_incomplete;      // more text could make it valid
} SyntaxError;

Node *new_node(NodeKind kind);
Node *name_node(Symbol *name);
Node *quoted_node(Node *quoted);
Node *line_node(Location location);
Node *global_node(void *module, Symbol *name);
Node *bool_node(bool value);
Node *int_node(int64_t value);
Node *string_node(const char *bytes, size_t length);
Node *value_node(void *value);
Node *form_node(Symbol *head, Node *const *args, int count);

// FORM("call", f, x) is the tree of `f(x)`.
#define FORM(head, ...)                                                                            \
  form_node(SYM(head), (Node *[]){__VA_ARGS__},                                                    \
            (int)(sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *)))
#define EMPTY_FORM(head) form_node(SYM(head), NULL, 0)
#define IS_FORM(node, literal) is_form(node, SYM(literal))

static inline bool is_form(const Node *node, const Symbol *head) {
  return node->kind == NODE_FORM && node->head == head;
}

// What a signature such as `f(x)::R where T` calls; NULL if the tree is no signature.
Node *callee_of(const Node *signature);

// Appends the tree as an S-expression, for tests and debugging.
void print_node(Text *out, const Node *node);
