// @encode() of a struct with bit-fields, the use of NSObject's own ivars, undeclared functions,
// repeated ivars and initializers that do not return.
#include "tools/plugin/repairs.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/DiagnosticSema.h>

using namespace clang;

namespace objro
{

// The whole encoding is longer, and clang has already given @encode() an array type. So it is
// replaced only where it decays to a pointer.
bool Repairs::completeEncoding(ImplicitCastExpr &decay)
{
    const auto *encode = dyn_cast<ObjCEncodeExpr>(decay.getSubExpr()->IgnoreParens());
    if (!encode || dialect == Dialect::Plain) return false;
    std::string written, whole;
    context.getObjCEncodingForType(encode->getEncodedType(), written);
    {
        WholeBitFields scope(context);
        context.getObjCEncodingForType(encode->getEncodedType(), whole);
    }
    if (whole == written) return false;
    QualType type = context.getStringLiteralArrayType(context.CharTy, whole.size());
    decay.setSubExpr(StringLiteral::Create(context, whole, StringLiteralKind::Ordinary, false, type,
                                           encode->getAtLoc()));
    return true;
}

// clang takes the layout of a class named NSObject for known, and crashes if it has not seen the
// @implementation. Through a subclass it reads the offset's variable, as for any other ivar.
void Repairs::reachRootIvar(ObjCIvarRefExpr &use)
{
    const auto *pointer = use.getBase()->getType()->getAs<ObjCObjectPointerType>();
    ObjCInterfaceDecl *cls = pointer ? pointer->getInterfaceDecl() : nullptr;
    if (!cls || cls->getName() != "NSObject" || cls->getImplementation()) return;
    if (!belowRoot) {
        belowRoot = ObjCInterfaceDecl::Create(context, context.getTranslationUnitDecl(), {},
                                              &context.Idents.get("objro.BelowNSObject"), nullptr,
                                              nullptr, {}, true);
        belowRoot->startDefinition();
        belowRoot->setSuperClass(
            context.getTrivialTypeSourceInfo(context.getObjCInterfaceType(cls)));
    }
    QualType type = context.getObjCObjectPointerType(context.getObjCInterfaceType(belowRoot));
    use.setBase(ImplicitCastExpr::Create(context, type, CK_BitCast, use.getBase(), nullptr,
                                         VK_PRValue, {}));
}

// objro-gcc lets a call declare a function, as GCC does. clang then lets any mention declare one of
// the C library's, but autoconf relies on an error there. A call is visited before its callee.
void Repairs::refuseUndeclaredFunction(Stmt &statement)
{
    const auto *call = dyn_cast<CallExpr>(&statement);
    const auto *use =
        dyn_cast<DeclRefExpr>(call ? call->getCallee()->IgnoreParenImpCasts() : &statement);
    const auto *function = use ? dyn_cast<FunctionDecl>(use->getDecl()) : nullptr;
    if (!function || !function->isImplicit() || function->getLocation() != use->getLocation() ||
        !function->getBuiltinID() ||
        !context.BuiltinInfo.isPredefinedLibFunction(function->getBuiltinID()))
        return;
    if (!callees.insert(use).second || call) return;
    DiagnosticsEngine &errors = context.getDiagnostics();
    errors.Report(use->getLocation(), errors.getCustomDiagID(DiagnosticsEngine::Error,
                                                             "use of undeclared identifier %0"))
        << function;
}

// After this report clang drops the repeat, so the class is right. An error cannot be made a
// warning in one step.
void allowRepeatedIvars(DiagnosticsEngine &diagnostics)
{
    for (diag::Severity severity : {diag::Severity::Ignored, diag::Severity::Warning})
        diagnostics.setSeverity(diag::err_duplicate_ivar_declaration, severity, {});
}

// clang keeps the repeat of an ivar from a class extension, which GCC has not got.
void Repairs::refuseNamesakeIvars(ObjCImplementationDecl &implementation)
{
    llvm::SmallPtrSet<const IdentifierInfo *, 16> names;
    for (ObjCIvarDecl *ivar = implementation.getClassInterface()->all_declared_ivar_begin(); ivar;
         ivar = ivar->getNextIvar()) {
        if (!ivar->getIdentifier() || names.insert(ivar->getIdentifier()).second) continue;
        DiagnosticsEngine &errors = context.getDiagnostics();
        errors.Report(ivar->getLocation(),
                      errors.getCustomDiagID(DiagnosticsEngine::Error, "two ivars named %0"))
            << ivar;
    }
}

void returnSelfAtEnd(ObjCMethodDecl &method)
{
    ASTContext &context = method.getASTContext();
    const auto *body = dyn_cast_or_null<CompoundStmt>(method.getBody());
    // Code with ARC was never built by GCC.
    if (!body || method.getMethodFamily() != OMF_init || context.getLangOpts().ObjCAutoRefCount ||
        isa_and_nonnull<ReturnStmt>(body->body_back()))
        return;
    SourceLocation end = body->getRBracLoc();
    ImplicitParamDecl *self = method.getSelfDecl();
    Expr *name = DeclRefExpr::Create(context, {}, {}, self, false, end, self->getType(), VK_LValue);
    Expr *value = ImplicitCastExpr::Create(context, self->getType(), CK_LValueToRValue, name,
                                           nullptr, VK_PRValue, {});
    llvm::SmallVector<Stmt *> statements(body->body());
    statements.push_back(ReturnStmt::Create(context, end, value, nullptr));
    FPOptionsOverride floats =
        body->hasStoredFPFeatures() ? body->getStoredFPFeatures() : FPOptionsOverride();
    method.setBody(CompoundStmt::Create(context, statements, floats, body->getLBracLoc(), end));
}

bool Repairs::apply(Stmt &statement)
{
    if (dialect == Dialect::GNUstep) refuseUndeclaredFunction(statement);
    if (auto *use = dyn_cast<ObjCIvarRefExpr>(&statement)) reachRootIvar(*use);
    auto *cast = dyn_cast<ImplicitCastExpr>(&statement);
    return cast && cast->getCastKind() == CK_ArrayToPointerDecay && completeEncoding(*cast);
}

} // namespace objro
