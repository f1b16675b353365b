tickyard_embed(tickyard_adventure built_in_words ${CMAKE_CURRENT_LIST_DIR}/story/words.yaml)
