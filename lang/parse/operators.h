// The operators: how each is spelled, how tightly it binds, and what tree it builds.
#pragma once

#include "lang/base/symbol.h"

// The scale of Julia's `Base.operator_precedence`.
typedef enum {
  PREC_NONE, // not a binary operator
  PREC_ASSIGNMENT,
  PREC_PAIR,
  PREC_CONDITIONAL,
  PREC_ARROW,
  PREC_OR,
  PREC_AND,
  PREC_COMPARISON,
  PREC_PIPE_LEFT,
  PREC_PIPE_RIGHT,
  PREC_RANGE,
  PREC_PLUS,
  PREC_TIMES,
  PREC_RATIONAL,
  PREC_SHIFT,
  PREC_POWER,
  PREC_DECLARATION,
  PREC_DOT,
} Precedence;

enum {
  OPERATOR_UNARY = 1,      // may be called as a prefix: `-x`
  OPERATOR_SYNTAX = 2,     // names no function, so it cannot stand alone: `=`, `&&`
  OPERATOR_HEAD = 4,       // is the head of its form rather than a callee: `<:`, `&&`
  OPERATOR_CHAINS = 8,     // `a + b + c` is one call
  OPERATOR_NO_DOT = 16,    // has no broadcasting form
  OPERATOR_NO_SUFFIX = 32, // takes no primes or subscripts
  OPERATOR_PREFIX = 64,    // as a prefix, is the head of a form: `$x`, `&x`, `::T`
  OPERATOR_RADICAL = 128,  // may be juxtaposed: `2√x`
  OPERATOR_DOTTED = 256,
};

typedef struct {
  int length; // in bytes; 0 if there is no operator
  Precedence precedence;
  int flags;
} Operator;

// The longest operator that the text starts with, including a leading dot and any suffix.
Operator match_operator(const char *text, const char *end);
