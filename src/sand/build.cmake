target_link_libraries(tickyard_sand PRIVATE library::highway)
tickyard_embed(tickyard_sand built_in_materials ${CMAKE_CURRENT_LIST_DIR}/atoms/materials.yaml)
tickyard_embed(tickyard_sand built_in_armoury ${CMAKE_CURRENT_LIST_DIR}/loadout/armoury.yaml)
# Highway includes this again for every instruction set.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/atoms/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
