# yaml-language-server: $schema=../../schemas/locale.json
languages: {en: English, fr: Français}

The Lighthouse: {fr: Le Phare}
It does not open.: {fr: Ça ne s'ouvre pas.}
There is nothing to close.: {fr: Il n'y a rien à fermer.}
I had better hold on to it.: {fr: Je ferais mieux de le garder.}
That is fine where it is.: {fr: C'est très bien où c'est.}
"My pockets are deep, but not that deep.": {fr: "Mes poches sont grandes, mais pas à ce point."}
Nothing to write home about.: {fr: Pas de quoi écrire une lettre.}
No answer. I am used to that.: {fr: Pas de réponse. J'ai l'habitude.}
That will not help the ferry.: {fr: Ça n'aidera pas le ferry.}
I do not see how.: {fr: Je ne vois pas comment.}
It will not budge.: {fr: Ça ne bouge pas.}
Ines: {fr: Inès}
Oswin the keeper: {fr: Oswin le gardien}
The shore: {fr: Le rivage}
The keeper must know how to get in.: {fr: Le gardien doit savoir comment entrer.}
"The tide table goes by the moon, and the moon is right up there.":
  fr: "La table des marées suit la lune, et la lune est juste là-haut."
That boathook on the jetty would reach high places.:
  fr: La gaffe du ponton atteindrait ce qui est haut perché.
A gull cannot open a tin. I can.: {fr: "Un goéland ne sait pas ouvrir une boîte. Moi, si."}
That gull would leave its nest for a fish.: {fr: Ce goéland quitterait son nid pour un poisson.}
Nobody is guarding the nest now.: {fr: Plus personne ne garde le nid.}
The rock pool would wet this rag.: {fr: La mare mouillerait bien ce chiffon.}
Oswin's tea is getting cold.: {fr: Le thé d'Oswin refroidit.}
There is more to do inside.: {fr: Il reste à faire à l'intérieur.}
"Last stop of the round: one postcard for the lighthouse.":
  fr: "Dernière étape de la tournée : une carte postale pour le phare."
That is odd. The lamp should be lit by now.:
  fr: C'est bizarre. Le feu devrait déjà être allumé.
postcard: {fr: carte postale}
"For Oswin, from his sister. I never read the post. She is coming on Friday's ferry.":
  fr: "Pour Oswin, de sa sœur. Je ne lis jamais le courrier. Elle arrive par le ferry de vendredi."
"My sister, on Friday's ferry! But today is Friday.":
  fr: "Ma sœur, par le ferry de vendredi ! Mais on est vendredi."
If it hits the reef I shall never hear the end of it.:
  fr: "S'il heurte le récif, je n'ai pas fini d'en entendre parler."
moon: {fr: lune}
"Full, and as round as a plate.": {fr: "Pleine, et ronde comme une assiette."}
post boat: {fr: barque postale}
Two oars and no roof. The post office spares no expense.:
  fr: Deux rames et pas de toit. La poste ne recule devant aucune dépense.
I am not rowing home until that lamp is lit.:
  fr: Je ne rentre pas tant que ce feu n'est pas allumé.
boathook: {fr: gaffe}
For things that are just out of reach.: {fr: Pour ce qui est juste hors de portée.}
It has a beak and it has friends. Bribery is safer.:
  fr: "Il a un bec, et des amis. Mieux vaut l'acheter."
Catch of the day.: {fr: La pêche du jour.}
brass crank: {fr: manivelle en laiton}
A crank with a square end. It winds something up.:
  fr: Une manivelle à bout carré. Elle remonte quelque chose.
Ow! I need those fingers for sorting letters.:
  fr: Aïe ! J'ai besoin de ces doigts pour trier le courrier.
That should turn until morning.: {fr: Ça devrait tourner jusqu'au matin.}
gull: {fr: goéland}
"It has the eyes of a thief, and it has not had dinner.":
  fr: "Il a des yeux de voleur, et il n'a pas dîné."
And the same to you.: {fr: Pareil pour toi.}
rock pool: {fr: mare}
"Clean, cold water, with one tenant.": {fr: "De l'eau claire et froide, avec une seule locataire."}
"Oswin, the keeper. His foot is twice its usual size.":
  fr: "Oswin, le gardien. Son pied a doublé de volume."
"How is it going?": {fr: "Alors, ça avance ?"}
"Ines! Thank goodness. The ferry is due, and the lamp is out.":
  fr: "Inès ! Enfin quelqu'un. Le ferry arrive, et le feu est éteint."
"I cannot manage one stair, let alone ninety. You will have to light it.":
  fr: "Je ne peux pas monter une marche, alors quatre-vingt-dix… À toi de l'allumer."
"What happened to your foot?": {fr: "Qu'est-il arrivé à votre pied ?"}
"How do I get in?": {fr: "Comment est-ce que j'entre ?"}
"What does the lamp need?": {fr: "Que faut-il pour allumer le feu ?"}
"Have you got a match?": {fr: "Vous avez des allumettes ?"}
Leave it to me.: {fr: Je m'en occupe.}
That gull stole my crank. I gave chase.:
  fr: Ce goéland m'a volé ma manivelle. Je l'ai poursuivi.
"And?": {fr: "Et alors ?"}
It turns out that only one of us can fly.: {fr: Il se trouve qu'un seul de nous deux sait voler.}
The door locks itself. I set the code to the time of tonight's high tide.:
  fr: "La porte se verrouille toute seule. Le code, c'est l'heure de la marée haute de ce soir."
"Which is?": {fr: "C'est-à-dire ?"}
"If I could remember, I would not need a tide table.":
  fr: "Si je m'en souvenais, je n'aurais pas besoin d'une table des marées."
"Oil in the burner, a clean lens, and the clockwork wound.":
  fr: "De l'huile dans le brûleur, une lentille propre et le mécanisme remonté."
"Then one match. In that order, or near enough.":
  fr: "Puis une allumette. Dans cet ordre, ou à peu près."
"In my pocket, but my fingers are too cold for the button.":
  fr: "Dans ma poche, mais j'ai les doigts trop gelés pour le bouton."
A hot mug of tea would thaw them.: {fr: Une tasse de thé bien chaud les dégourdirait.}
matches: {fr: allumettes}
One left. No pressure.: {fr: Il en reste une. Pas de pression.}
"I have one match, and it is for the burner.":
  fr: "Je n'ai qu'une allumette, et elle est pour le brûleur."
The burner is dry. It would waste my only match.:
  fr: Le brûleur est à sec. Je gâcherais ma seule allumette.
No light would get through that soot.: {fr: Aucune lumière ne traverserait cette suie.}
A light that does not turn looks like a harbour. They would steer straight at it.:
  fr: Un feu qui ne tourne pas ressemble à un port. Ils fonceraient droit dessus.
tide table: {fr: table des marées}
lighthouse door: {fr: porte du phare}
"Built to keep out the sea, and the post.": {fr: "Faite pour arrêter la mer, et le courrier."}
"And type all that again? No.": {fr: "Pour retaper le code ? Non."}
Locked. There is a keypad beside it.: {fr: Fermée. Il y a un clavier à côté.}
keypad: {fr: clavier}
It has done its job.: {fr: Il a fait son travail.}
Special delivery.: {fr: Livraison spéciale.}
The workshop: {fr: L'atelier}
Keepers keep things in cupboards.: {fr: "Un gardien, ça garde des choses dans son placard."}
The oil can goes under the pump.: {fr: La burette se place sous la pompe.}
The pump needs a few more strokes.: {fr: Encore quelques coups de pompe.}
A mug and a kettle make tea.: {fr: "Une tasse et une bouilloire, ça fait du thé."}
I need something long with a hook to get that rag.:
  fr: Il me faut une perche à crochet pour attraper ce chiffon.
Somebody outside would like those sardines.: {fr: "Quelqu'un, dehors, aimerait ces sardines."}
"The rest is upstairs, or outside.": {fr: "Le reste se passe en haut, ou dehors."}
way out: {fr: sortie}
stairs: {fr: escalier}
"Ninety steps, and all of them up.": {fr: "Quatre-vingt-dix marches, et toutes qui montent."}
kettle: {fr: bouilloire}
Oswin brews his tea in it. Since about spring.:
  fr: "Oswin y fait infuser son thé. Depuis le printemps, à peu près."
Too hot to carry. I need a mug.: {fr: Trop chaude pour la porter. Il me faut une tasse.}
logbook: {fr: journal de bord}
"Monday: wind. Tuesday: more wind. Wednesday: the gull took my sardines.":
  fr: "Lundi : vent. Mardi : encore du vent. Mercredi : le goéland a pris mes sardines."
"Thursday: lamp smoked. Must wipe the lens with something wet.":
  fr: "Jeudi : la lampe a fumé. Nettoyer la lentille avec quelque chose de mouillé."
mug: {fr: tasse}
"Empty, and nearly clean.": {fr: "Vide, et presque propre."}
It is empty. That would be cruel.: {fr: Elle est vide. Ce serait cruel.}
"Cold salt water is not tea, even here.":
  fr: "De l'eau de mer froide, ce n'est pas du thé, même ici."
You could stand a spoon in it.: {fr: La cuillère y tiendrait debout.}
mug of tea: {fr: tasse de thé}
"Hot, and as black as tar.": {fr: "Chaud, et noir comme du goudron."}
"Ah, I can feel my fingers again. Here, take the matches.":
  fr: "Ah, je sens à nouveau mes doigts. Tiens, prends les allumettes."
cupboard: {fr: placard}
The larder and the tool shed in one.: {fr: À la fois garde-manger et cabane à outils.}
I may need it again.: {fr: J'en aurai peut-être encore besoin.}
tin of sardines: {fr: boîte de sardines}
"Sealed, with a ring to pull.": {fr: "Fermée, avec un anneau à tirer."}
"It looks at the lid, then at me. I should open it.":
  fr: "Il regarde le couvercle, puis moi. Je devrais l'ouvrir."
Now everyone within a mile knows.:
  fr: "Maintenant, tout le monde est au courant à un mille à la ronde."
open sardines: {fr: sardines ouvertes}
Only a gull could love them.: {fr: Seul un goéland pourrait les aimer.}
It took the tin as well.: {fr: Il a même pris la boîte.}
empty oil can: {fr: burette vide}
Not a drop in it.: {fr: Pas une goutte dedans.}
Not until it is full.: {fr: Pas avant qu'elle soit pleine.}
I should fill it first.: {fr: Je devrais d'abord la remplir.}
Right under the spout. Now to pump.: {fr: Juste sous le bec. Il n'y a plus qu'à pomper.}
barrel of lamp oil: {fr: tonneau d'huile}
"Plenty of oil, ninety steps from where it is needed.":
  fr: "Plein d'huile, à quatre-vingt-dix marches de là où il en faut."
pump: {fr: pompe}
It draws oil from the barrel.: {fr: Elle tire l'huile du tonneau.}
"With nothing under the spout, I would only oil the floor.":
  fr: "Sans rien sous le bec, je ne ferais qu'huiler le plancher."
"A cough, and one drop.": {fr: "Un hoquet, et une goutte."}
Half full. Once more.: {fr: À moitié pleine. Encore un coup.}
Full to the brim.: {fr: Pleine à ras bord.}
full oil can: {fr: burette pleine}
One night's worth of light.: {fr: De quoi éclairer toute une nuit.}
It is lamp oil. The burner needs it more.:
  fr: C'est de l'huile de lampe. Le brûleur en a plus besoin.
Not a drop spilt.: {fr: Pas une goutte à côté.}
rag: {fr: chiffon}
As dry as a biscuit.: {fr: Sec comme un biscuit.}
I would need to be twice as tall.: {fr: Il faudrait que je sois deux fois plus grande.}
"Dry, it only moves the soot about.": {fr: "À sec, il ne fait qu'étaler la suie."}
Tea would leave the lens browner than it is.:
  fr: Le thé laisserait la lentille encore plus brune.
"Pardon me, starfish.": {fr: "Pardon, l'étoile de mer."}
wet rag: {fr: chiffon mouillé}
It is dripping into my pocket.: {fr: Il goutte dans ma poche.}
I can see myself in it. Nine times.: {fr: Je me vois dedans. Neuf fois.}
The lantern room: {fr: La lanterne}
The burner needs oil from the barrel downstairs.:
  fr: "Le brûleur a besoin de l'huile du tonneau, en bas."
A wet rag would clean the lens.: {fr: Un chiffon mouillé nettoierait la lentille.}
"The clockwork needs its crank, and I saw brass in the gull's nest.":
  fr: "Il manque la manivelle, et j'ai vu du laiton dans le nid du goéland."
Oswin must have matches.: {fr: Oswin a sûrement des allumettes.}
"When all is ready, the match goes to the burner.":
  fr: "Quand tout sera prêt, l'allumette ira au brûleur."
"Eighty-nine… ninety. And there is the ferry, heading for the reef.":
  fr: "Quatre-vingt-neuf… quatre-vingt-dix. Et voilà le ferry, droit sur le récif."
way down: {fr: descente}
ferry: {fr: ferry}
They cannot see the reef from there.: {fr: "De là-bas, ils ne voient pas le récif."}
"Left a bit! No, they cannot hear me.": {fr: "Un peu à gauche ! Non, ils ne m'entendent pas."}
telescope: {fr: longue-vue}
It is pointed at the moon. Oswin takes his tides seriously.:
  fr: Elle est pointée sur la lune. Oswin prend ses marées au sérieux.
great lens: {fr: grande lentille}
Black with soot.: {fr: Noire de suie.}
It sparkles.: {fr: Elle étincelle.}
burner: {fr: brûleur}
The gauge says empty.: {fr: La jauge est à zéro.}
"Full of oil, and waiting for a flame.": {fr: "Plein d'huile, il n'attend qu'une flamme."}
clockwork: {fr: mécanisme}
It turns the lens. There is a square hole where the crank goes.:
  fr: Il fait tourner la lentille. Il y a un trou carré pour la manivelle.
Ticking nicely.: {fr: Il tourne comme une horloge.}
They have seen it. They are turning!: {fr: Ils l'ont vu. Ils virent de bord !}
"Well done, Ines! Bring the kettle when you come down!":
  fr: "Bravo, Inès ! Rapporte la bouilloire en descendant !"
And they say the post is slow.: {fr: Et on dit que la poste est lente.}
Each wipe smears the panes beside it. This needs some thought.:
  fr: Chaque coup de chiffon salit les verres voisins. Il faut réfléchir.
I will come back to it.: {fr: "J'y reviendrai."}
