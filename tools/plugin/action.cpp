// The clang plug-in's entry. It sees each declaration just before clang compiles it, makes its
// repairs, and at the end of the file adds the facts that it has found.
//
// It is C++ because clang's interface is.
#include "tools/plugin/repairs.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Serialization/ASTDeserializationListener.h>

using namespace clang;

namespace objro
{
namespace
{

using Visit = llvm::function_ref<void(Stmt &)>;

// Visits the statement and all that is compiled with it. An expression may be nested too deeply
// for recursion.
void eachStatement(Stmt *root, Visit visit)
{
    llvm::SmallVector<Stmt *, 64> left{root};
    llvm::SmallPtrSet<Stmt *, 8> shared;
    while (!left.empty()) {
        Stmt *statement = left.pop_back_val();
        if (!statement) continue;
        visit(*statement);
        if (auto *property = dyn_cast<PseudoObjectExpr>(statement)) {
            left.append(property->semantics_begin(), property->semantics_end());
            continue;
        }
        left.append(statement->child_begin(), statement->child_end());
        Stmt *other = nullptr;
        if (auto *block = dyn_cast<BlockExpr>(statement)) other = block->getBody();
        if (auto *value = dyn_cast<OpaqueValueExpr>(statement)) other = value->getSourceExpr();
        if (auto *argument = dyn_cast<CXXDefaultArgExpr>(statement)) other = argument->getExpr();
        if (auto *member = dyn_cast<CXXDefaultInitExpr>(statement)) other = member->getExpr();
        if (other && shared.insert(other).second) left.push_back(other);
    }
}

// The same for the code of a function, a method or a variable.
void eachStatement(Decl &declaration, Visit visit)
{
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(&declaration))
        for (CXXCtorInitializer *initializer : constructor->inits())
            eachStatement(initializer->getInit(), visit);
    auto *variable = dyn_cast<VarDecl>(&declaration);
    eachStatement(variable ? variable->getInit() : declaration.getBody(), visit);
}

// C++ works out the value of a variable as soon as it is declared.
void forgetValue(Decl *declaration)
{
    auto *variable = dyn_cast<VarDecl>(declaration);
    if (EvaluatedStmt *value = variable ? variable->getEvaluatedStmt() : nullptr)
        value->WasEvaluated = false;
}

class Consumer : public ASTConsumer, public ASTDeserializationListener
{
  public:
    Consumer(CompilerInstance &compiler, Dialect dialect, bool isGcc)
        : compiler(compiler), context(compiler.getASTContext()), dialect(dialect), isGcc(isGcc),
          facts(context, dialect), repairs(context, dialect)
    {
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        for (Decl *declaration : group)
            if (!hasFailed()) take(*declaration);
        return true;
    }

    void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override
    {
        HandleTopLevelDecl(DeclGroupRef(variable));
    }

    // Of a precompiled header or a module, clang reads only what the file needs.
    ASTDeserializationListener *GetASTDeserializationListener() override
    {
        return this;
    }
    void DeclRead(GlobalDeclID, const Decl *declaration) override
    {
        imported.push_back(const_cast<Decl *>(declaration));
    }

    void HandleTranslationUnit(ASTContext &) override
    {
        if (hasFailed()) return;
        // Looking into an imported declaration imports more, so each list may grow meanwhile.
        for (size_t i = 0; i < imported.size(); i++)
            if (isa<FunctionDecl, VarDecl, CXXRecordDecl, ObjCContainerDecl>(imported[i]))
                take(*imported[i]);
        for (size_t i = 0; dialect != Dialect::Plain && i < code.size(); i++)
            if (isCompiled(*code[i]))
                eachStatement(*code[i], [&](Stmt &statement) { facts.addSend(statement); });
        for (size_t i = 0; i < containers.size(); i++)
            facts.addMembers(*containers[i]);
        addAssembly(facts.assembly());
    }

  private:
    bool hasFailed() const
    {
        return compiler.getDiagnostics().hasErrorOccurred();
    }

    // A header's inline function that nothing calls sends nothing.
    bool isCompiled(const Decl &declaration) const
    {
        return !isa<FunctionDecl>(declaration) || declaration.isUsed() ||
               context.DeclMustBeEmitted(&declaration);
    }

    void take(Decl &declaration)
    {
        if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
        if (auto *container = dyn_cast<ObjCContainerDecl>(&declaration))
            containers.insert(container);
        if (auto *implementation = dyn_cast<ObjCImplementationDecl>(&declaration))
            repairs.refuseNamesakeIvars(*implementation);
        if (auto *function = dyn_cast<FunctionDecl>(&declaration)) {
            // Whether an imported one is used is known by now, and reading its body is slow.
            if (function->doesThisDeclarationHaveABody() &&
                (!function->isFromASTFile() || isCompiled(declaration)))
                takeCode(declaration);
        } else if (isa<VarDecl, ObjCMethodDecl>(declaration)) {
            if (!isa<ParmVarDecl>(declaration)) takeCode(declaration);
        } else if (auto *comrade = dyn_cast<FriendDecl>(&declaration)) {
            if (comrade->getFriendDecl()) take(*comrade->getFriendDecl());
        } else if (auto *record = dyn_cast<CXXRecordDecl>(&declaration);
                   record && record->isFromASTFile() && record->isCompleteDefinition() &&
                   !record->isDynamicClass()) {
            // Its other functions are imported when something names them.
            if (!record->hasTrivialDestructor() && record->getDestructor())
                take(*record->getDestructor());
        } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl, ObjCImplDecl>(
                       declaration)) {
            for (Decl *member : cast<DeclContext>(declaration).decls())
                take(*member);
        }
    }

    void takeCode(Decl &declaration)
    {
        if (!code.insert(&declaration)) return;
        if (auto *method = dyn_cast<ObjCMethodDecl>(&declaration); method && isGcc)
            returnSelfAtEnd(*method);
        bool hasChanged = false;
        llvm::SmallVector<Decl *> named;
        eachStatement(declaration, [&](Stmt &statement) {
            hasChanged |= repairs.apply(statement);
            if (auto *group = dyn_cast<DeclStmt>(&statement))
                named.append(group->decl_begin(), group->decl_end());
            // A constructor that clang writes by itself is announced in no other way.
            if (auto *construction = dyn_cast<CXXConstructExpr>(&statement))
                named.push_back(construction->getConstructor());
        });
        if (hasChanged) forgetValue(&declaration);
        for (Decl *other : named) {
            if (hasChanged) forgetValue(other);
            if (isa<CXXRecordDecl, CXXConstructorDecl>(other)) take(*other);
        }
    }

    void addAssembly(const std::string &text)
    {
        QualType type = context.getStringLiteralArrayType(context.CharTy, text.size());
        auto *literal =
            StringLiteral::Create(context, text, StringLiteralKind::Ordinary, false, type, {});
        compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(
            FileScopeAsmDecl::Create(context, context.getTranslationUnitDecl(), literal, {}, {})));
    }

    CompilerInstance &compiler;
    ASTContext &context;
    Dialect dialect;
    bool isGcc;
    Facts facts;
    Repairs repairs;
    std::vector<Decl *> imported;
    llvm::SetVector<Decl *> code;
    llvm::SetVector<ObjCContainerDecl *> containers;
};

class Action : public PluginASTAction
{
    Dialect dialect = Dialect::Plain;
    bool isGcc = false;

    bool ParseArgs(const CompilerInstance &compiler,
                   const std::vector<std::string> &arguments) override
    {
        if (llvm::is_contained(arguments, "gnustep")) dialect = Dialect::GNUstep;
        if (llvm::is_contained(arguments, "apple")) dialect = Dialect::Apple;
        isGcc = llvm::is_contained(arguments, "gcc");
        if (isGcc) allowRepeatedIvars(compiler.getDiagnostics());
        // A precompiled header or a module is left as it is, and dealt with where it is used.
        return compiler.getLangOpts().ObjC &&
               llvm::is_contained({frontend::EmitObj, frontend::EmitAssembly, frontend::EmitBC,
                                   frontend::EmitLLVM},
                                  compiler.getFrontendOpts().ProgramAction);
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override
    {
        return std::make_unique<Consumer>(compiler, dialect, isGcc);
    }

    ActionType getActionType() override
    {
        return AddBeforeMainAction;
    }
};

FrontendPluginRegistry::Add<Action> registration("objro", "records types for objro's packer");

} // namespace
} // namespace objro
