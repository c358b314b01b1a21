# The rooms, from the bottom up. Each sees only those that it links to.
foreach(room base life images soups formats objects search measure history ending simulation)
  add_subdirectory(${room})
endforeach()
