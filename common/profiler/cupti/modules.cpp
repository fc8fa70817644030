#include "profiler/cupti/modules.hpp"

#include <cupti.h>
#include <cupti_pcsampling.h>

#include <cstdlib>
#include <mutex>
#include <optional>

#include "profiler/cubin/disassembly.hpp"
#include "profiler/cupti/check.hpp"
#include "support/fail.hpp"

namespace cuwhy::cupti {
namespace {

struct Module {
  std::string cubin;
  std::optional<Disassembly> disassembly;
};

struct Modules {
  std::mutex lock;
  std::map<std::uint32_t, Module> by_crc;
};

Modules& modules() {
  // Never destroyed, because a module may be loaded while the program exits.
  static auto* const modules = new Modules;
  return *modules;
}

void CUPTIAPI keep_module(void* /*user*/, CUpti_CallbackDomain /*domain*/, CUpti_CallbackId /*id*/,
                          const void* data) {
  const auto* module = static_cast<const CUpti_ModuleResourceData*>(
      static_cast<const CUpti_ResourceData*>(data)->resourceDescriptor);
  CUpti_GetCubinCrcParams crc{.size = CUpti_GetCubinCrcParamsSize,
                              .cubinSize = module->cubinSize,
                              .cubin = module->pCubin,
                              .cubinCrc = 0};
  if (cuptiGetCubinCrc(&crc) != CUPTI_SUCCESS) return;
  const std::scoped_lock hold(modules().lock);
  modules().by_crc[static_cast<std::uint32_t>(crc.cubinCrc)].cubin.assign(module->pCubin,
                                                                          module->cubinSize);
}

// Without nvdisasm, CUPTI still knows each instruction's line. It leaves out those of other files,
// such as inlined headers, which would be read as lines of the kernel's own.
void add_lines(const std::string& cubin, const std::string& mangled,
               std::vector<Instruction>& listing) {
  std::string own_file;
  for (auto& instruction : listing) {
    CUpti_GetSassToSourceCorrelationParams place{};
    place.size = CUpti_GetSassToSourceCorrelationParamsSize;
    place.cubin = cubin.data();
    place.cubinSize = cubin.size();
    place.functionName = mangled.c_str();
    place.pcOffset = static_cast<std::uint64_t>(instruction.offset);
    if (cuptiGetSassToSourceCorrelation(&place) != CUPTI_SUCCESS || place.fileName == nullptr)
      continue;
    if (own_file.empty()) own_file = place.fileName;
    if (own_file == place.fileName) instruction.line = place.lineNumber;
    std::free(place.fileName);
    std::free(place.dirName);
  }
}

}  // namespace

void subscribe() {
  [[maybe_unused]] static auto* const subscriber = [] {
    CUpti_SubscriberHandle handle = nullptr;
    CUWHY_CUPTI(cuptiSubscribe, &handle, keep_module, nullptr);
    CUWHY_CUPTI(cuptiEnableCallback, 1, handle, CUPTI_CB_DOMAIN_RESOURCE,
                CUPTI_CBID_RESOURCE_MODULE_LOADED);
    return handle;
  }();
}

std::vector<Instruction> kernel_listing(std::uint32_t module_crc, const std::string& mangled,
                                        const std::vector<std::int64_t>& offsets) {
  std::unique_lock hold(modules().lock);
  const auto found = modules().by_crc.find(module_crc);
  if (found == modules().by_crc.end()) {
    fail(
        "the machine code of {} was loaded before the profiler started. Call cuwhy::prepare before "
        "the first launch",
        mangled);
  }
  Module& module = found->second;
  hold.unlock();

  std::vector<Instruction> listing;
  if (!has_disassembler()) {
    for (const auto offset : offsets) listing.push_back({.text = "", .offset = offset});
    add_lines(module.cubin, mangled, listing);
    return listing;
  }
  if (!module.disassembly) module.disassembly = disassemble(module.cubin);
  const auto& code = (*module.disassembly)[mangled];
  for (const auto& instruction : code) {
    listing.push_back({.text = instruction.text,
                       .offset = instruction.offset,
                       .line = instruction.file == code[0].file ? instruction.line : 0});
  }
  return listing;
}

}  // namespace cuwhy::cupti
