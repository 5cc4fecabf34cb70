// The plug-in's one pass over LLVM's code, which adjusts the calls of objc_msgSend.
#include "loader/format/facts.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

using namespace llvm;

namespace
{

// The runtime tells whose send it is forwarding by the return address, which a tail call loses.
void keepReturnAddresses(Module &module)
{
    for (const char *name :
         {"objc_msgSend", "objc_msgSend_stret", "objc_msgSend_fpret", "objc_msgSend_fp2ret",
          "objc_msgSendSuper2", "objc_msgSendSuper2_stret"}) {
        Function *messenger = module.getFunction(name);
        if (!messenger) continue;
        for (User *user : messenger->users())
            if (auto *call = dyn_cast<CallInst>(user); call && !call->isMustTailCall())
                call->setTailCallKind(CallInst::TCK_NoTail);
    }
}

// A struct of one long double comes back on the x87 stack, as a long double does. clang sends it
// through the plain messenger, which pushes nothing there for nil.
void useX87Messenger(Module &module)
{
    Function *plain = module.getFunction("objc_msgSend");
    if (!plain) return;
    for (User *user : make_early_inc_range(plain->users())) {
        auto *call = dyn_cast<CallBase>(user);
        if (call && call->getCalledOperand() == plain && call->getType()->isX86_FP80Ty())
            call->setCalledOperand(
                module.getOrInsertFunction("objc_msgSend_fpret", plain->getFunctionType())
                    .getCallee());
    }
}

// clang asks that these be called through the GOT, and then keeps the address in a register. Each
// image has its own copies, so a direct call is quicker, and the packer can deal it out among them.
void callDirectly(Module &module)
{
    for (const char *name : {"objc_msgSend", "objc_msgSendSuper2"})
        if (Function *messenger = module.getFunction(name))
            messenger->removeFnAttr(Attribute::NonLazyBind);
}

struct AdjustSends : PassInfoMixin<AdjustSends> {
    bool isOptimizing;

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const
    {
        if (isOptimizing) callDirectly(module);
        useX87Messenger(module);
        if (StringRef(module.getModuleInlineAsm()).contains(SEND_FACTS_SECTION))
            keepReturnAddresses(module);
        return PreservedAnalyses::none();
    }
    static bool isRequired()
    {
        return true;
    }
};

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "objro", "1", [](PassBuilder &builder) {
                // It runs last, since the optimizer makes new calls out of invokes.
                builder.registerOptimizerLastEPCallback(
                    [](ModulePassManager &passes, OptimizationLevel level) {
                        passes.addPass(AdjustSends{{}, level != OptimizationLevel::O0});
                    });
            }};
}
