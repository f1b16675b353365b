# yaml-language-server: $schema=../.tickyard/character.json
name: gardener
colour: "#9be08a"               # of his speech, and of his figure until there is an images/gardener.png
