// Syntax trees as values: converting between the front end's nodes and Expr, node for node.
#pragma once

#include "lang/syntax.h"
#include "runtime/object/value.h"

Value *node_to_value(const Node *node);
Node *value_to_node(Value *value);

Value *new_expr(Symbol *head, Value *const *args, int count);
