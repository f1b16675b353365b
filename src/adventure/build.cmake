tickyard_embed(tickyard_adventure built_in_words ${CMAKE_CURRENT_LIST_DIR}/story/words.yaml)
target_link_libraries(tickyard_adventure PRIVATE library::lua)
