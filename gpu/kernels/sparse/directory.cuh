// Finding, waking, making and freeing tiles, by thousands of warps at once and with no lock.
//
// The directory is a hash table, from which nothing is removed: the host builds a new one when it
// fills. A warp may look a neighbour up while another adds or frees it. Either answer will do,
// because a tile that comes or goes in this pass was empty when the pass began.
#pragma once

#include "gpu/kernels/sparse/pool.hpp"

namespace warplife::gpu::sparse {

// Later passes then do nothing. This one has not touched its input, so it can be run again.
__device__ inline void fail(const Pool& pool, unsigned pass) { pool.ledger->failed_pass = pass; }

__device__ inline Entry* probe(const Pool& pool, Key key, unsigned attempt) {
  const Key mixed = (key ^ key >> 29) * 0x9E3779B97F4A7C15;
  return &pool.directory[(static_cast<unsigned>(mixed >> 32) + attempt) & (pool.entries - 1)];
}

struct Found {
  Entry* entry;  // Null if there is none.
  unsigned slot;
};

__device__ inline Found find(const Pool& pool, Key key) {
  for (unsigned attempt = 0; key != 0 && attempt < pool.entries; ++attempt) {
    Entry* entry = probe(pool, key, attempt);
    const Entry seen = *entry;
    if (seen.key == key) return {entry, seen.slot};
    if (seen.key == 0) break;
  }
  return {nullptr, 0};
}

// Null only if the pass has failed.
__device__ inline Entry* find_or_add(const Pool& pool, Key key, unsigned pass) {
  for (unsigned attempt = 0; attempt < pool.entries; ++attempt) {
    Entry* entry = probe(pool, key, attempt);
    const Key there = atomicCAS(&entry->key, Key{0}, key);
    if (there == 0) {
      const unsigned count = atomicAdd(&pool.ledger->known, 1U);
      pool.known[count] = key;
      if (count >= pool.entries / 4 * 3) fail(pool, pass);
    }
    if (there == 0 || there == key) return entry;
  }
  return nullptr;
}

// Up to nine warps wake the same tile, and the first one queues it.
__device__ inline void wake(const Pool& pool, Entry* entry, Key key, unsigned for_pass) {
  if (atomicExch(&entry->wakes_at, for_pass) == for_pass) return;
  pool.queue_for(for_pass)[atomicAdd(&pool.ledger->awake[for_pass % 3], 1U)] = key;
}

// Slots that were never used go first, and then those that came back. 0 if there is none.
__device__ inline unsigned take_slot(const Pool& pool, Entry* entry, Key key) {
  const unsigned long long turn = atomicAdd(&pool.ledger->slots_taken, 1ULL);
  const unsigned slot = turn < pool.capacity
                            ? static_cast<unsigned>(turn) + 1
                            : atomicExch(&pool.returned_slots[turn % pool.capacity], 0U);
  __threadfence();
  if (slot != 0) pool.owners[slot] = key;
  entry->slot = slot;
  return slot;
}

__device__ inline void return_slot(const Pool& pool, Entry* entry, unsigned slot) {
  entry->slot = 0;
  pool.owners[slot] = 0;
  __threadfence();  // Another warp may take it at once, and its writes must land after ours.
  const unsigned long long turn = atomicAdd(&pool.ledger->slots_returned, 1ULL);
  atomicExch(&pool.returned_slots[turn % pool.capacity], slot);
}

}  // namespace warplife::gpu::sparse
