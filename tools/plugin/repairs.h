// Changes the few expressions that clang would otherwise compile wrongly.
#pragma once

#include "tools/plugin/facts.h"

namespace objro
{

class Repairs
{
  public:
    Repairs(clang::ASTContext &context, Dialect dialect) : context(context), dialect(dialect) {}

    // Returns whether the statement's value has changed.
    bool apply(clang::Stmt &statement);

  private:
    bool completeEncoding(clang::ImplicitCastExpr &decay);
    void reachRootIvar(clang::ObjCIvarRefExpr &use);

    clang::ASTContext &context;
    Dialect dialect;
    clang::ObjCInterfaceDecl *belowRoot = nullptr;
};

} // namespace objro
