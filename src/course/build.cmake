tickyard_embed(tickyard_course built_in_moves ${CMAKE_CURRENT_LIST_DIR}/combat/moves.yaml)
