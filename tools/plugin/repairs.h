// Changes the few expressions that clang would otherwise compile wrongly.
#pragma once

#include "tools/plugin/facts.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace objro
{

// GCC lets an @implementation repeat the ivars of its @interface.
void allowRepeatedIvars(clang::DiagnosticsEngine &diagnostics);

// An -init method with no last `return` often gives self under GCC, by chance, and old code relies
// on that. clang's would give garbage.
void returnSelfAtEnd(clang::ObjCMethodDecl &method);

class Repairs
{
  public:
    Repairs(clang::ASTContext &context, Dialect dialect) : context(context), dialect(dialect) {}

    // Returns whether the statement's value has changed.
    bool apply(clang::Stmt &statement);
    void refuseNamesakeIvars(clang::ObjCImplementationDecl &implementation);

  private:
    bool completeEncoding(clang::ImplicitCastExpr &decay);
    void reachRootIvar(clang::ObjCIvarRefExpr &use);
    void refuseUndeclaredFunction(clang::Stmt &statement);

    clang::ASTContext &context;
    Dialect dialect;
    clang::ObjCInterfaceDecl *belowRoot = nullptr;
    llvm::SmallPtrSet<const clang::Expr *, 8> callees;
};

} // namespace objro
