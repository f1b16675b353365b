# The interface's own words, translated by a language model. A game's locale.yaml goes before these.
"Open": {de: "Öffne", es: "Abrir", fr: "Ouvrir"}
"Close": {de: "Schließe", es: "Cerrar", fr: "Fermer"}
"Give": {de: "Gib", es: "Dar", fr: "Donner"}
"Take": {de: "Nimm", es: "Tomar", fr: "Prendre"}
"Look": {de: "Schau", es: "Mirar", fr: "Regarder"}
"Talk": {de: "Rede", es: "Hablar", fr: "Parler"}
"Use": {de: "Benutze", es: "Usar", fr: "Utiliser"}
"Move": {de: "Bewege", es: "Mover", fr: "Bouger"}
"Open %1": {de: "Öffne %1", es: "Abrir %1", fr: "Ouvrir %1"}
"Close %1": {de: "Schließe %1", es: "Cerrar %1", fr: "Fermer %1"}
"Give %1": {de: "Gib %1", es: "Dar %1", fr: "Donner %1"}
"Take %1": {de: "Nimm %1", es: "Tomar %1", fr: "Prendre %1"}
"Look at %1": {de: "Schau %1 an", es: "Mirar %1", fr: "Regarder %1"}
"Talk to %1": {de: "Rede mit %1", es: "Hablar con %1", fr: "Parler à %1"}
"Use %1": {de: "Benutze %1", es: "Usar %1", fr: "Utiliser %1"}
"Move %1": {de: "Bewege %1", es: "Mover %1", fr: "Bouger %1"}
"Use %1 with %2": {de: "Benutze %1 mit %2", es: "Usar %1 con %2", fr: "Utiliser %1 avec %2"}
"Give %1 to %2": {de: "Gib %1 an %2", es: "Dar %1 a %2", fr: "Donner %1 à %2"}
"Show": {de: "Zeigen", es: "Mostrar", fr: "Voir"}
"Hint": {de: "Tipp", es: "Pista", fr: "Indice"}
"I should look around.": {de: "Ich sollte mich umsehen.", es: "Debería echar un vistazo.", fr: "Je devrais regarder autour de moi."}
"Menu": {de: "Menü", es: "Menú", fr: "Menu"}
"Continue": {de: "Fortsetzen", es: "Continuar", fr: "Continuer"}
"New game": {de: "Neues Spiel", es: "Nueva partida", fr: "Nouvelle partie"}
"Save": {de: "Speichern", es: "Guardar", fr: "Enregistrer"}
"Load": {de: "Laden", es: "Cargar", fr: "Charger"}
"Quit": {de: "Beenden", es: "Salir", fr: "Quitter"}
"Back": {de: "Zurück", es: "Volver", fr: "Retour"}
"Yes": {de: "Ja", es: "Sí", fr: "Oui"}
"Autosave": {de: "Autospeicher", es: "Autoguardado", fr: "Sauvegarde auto"}
"Empty": {de: "Leer", es: "Vacío", fr: "Vide"}
"Damaged": {de: "Beschädigt", es: "Dañado", fr: "Endommagée"}
"Replace this save?": {de: "Diesen Spielstand ersetzen?", es: "¿Reemplazar esta partida?", fr: "Remplacer cette sauvegarde ?"}
"Start again, and replace the autosave?": {de: "Neu beginnen und den Autospeicher ersetzen?", es: "¿Empezar de nuevo y reemplazar el autoguardado?", fr: "Recommencer, et remplacer la sauvegarde auto ?"}
"The End": {de: "Ende", es: "Fin", fr: "Fin"}
"I cannot get there.": {de: "Da komme ich nicht hin.", es: "No puedo llegar allí.", fr: "Je ne peux pas y aller."}
"Skip": {de: "Überspringen", es: "Saltar", fr: "Passer"}
"Options": {de: "Optionen", es: "Opciones", fr: "Options"}
"Text speed": {de: "Texttempo", es: "Velocidad del texto", fr: "Vitesse du texte"}
"Music": {de: "Musik", es: "Música", fr: "Musique"}
"Sounds and voices": {de: "Geräusche und Stimmen", es: "Sonidos y voces", fr: "Sons et voix"}
