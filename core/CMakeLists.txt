find_package(TBB REQUIRED)

tessera_add_folder(core
  exact_double.cpp
  float_environment.cpp
  isa.cpp
  nearest_name.cpp
  parallel.cpp)
target_link_libraries(tessera_core PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)
