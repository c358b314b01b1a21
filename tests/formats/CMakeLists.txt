find_package(GIF REQUIRED)
find_package(PNG REQUIRED)
find_package(LibArchive REQUIRED)
warplife_tests(formats_tests warplife_cpu GIF::GIF PNG::PNG LibArchive::LibArchive)
