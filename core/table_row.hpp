#pragma once

// Declares `Row function()`, which another file defines, and calls it. So an engine, a format or a
// tool needs no header: its file, and its row in the table. Use it in the function's own namespace,
// and not in an unnamed one.
#define WARPLIFE_ROW(Row, function) \
  [] {                              \
    extern Row function();          \
    return function();              \
  }()
