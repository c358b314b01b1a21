// A library that is loaded when needed, so that the program starts without it.
#pragma once

#include <dlfcn.h>

#include <string>

#include "core/base/error.hpp"

namespace warplife::gpu {

// Stays loaded until the process ends. Throws Error with the loader's reason.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& name)
      : handle_(found(dlopen(name.c_str(), RTLD_NOW))) {}

  template <typename Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(found(dlsym(handle_, name)));
  }

 private:
  static void* found(void* address) {
    if (address == nullptr) throw Error(dlerror());
    return address;
  }

  void* handle_;
};

// A member that has the name and type of a function in `library`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define WARPLIFE_IMPORT(name) decltype(::name)* name = library.function<decltype(::name)>(#name)

}  // namespace warplife::gpu
