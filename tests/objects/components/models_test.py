from support.program import FLAT, ROOT, ProgramTest

ARM = "object arm at=0,4,0 rendermesh.mesh=arm.gltf "
RING = "function init() MakeObject { name = 'ring', posori = {}, attachment = { to = %s, bone = 'hand' } } end"


class Models(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("arm.gltf", (ROOT / "tests/fixtures/arm.gltf").read_text())

    def expect(self, lines, lua, script):
        self.put({"game.layout": FLAT + "script a.lua\n" + lines, "a.lua": lua})
        self.call("test", self.write("a.play", "game game.layout\n" + script), "--sync-test")

    def test_an_attachment_follows_a_bone_through_a_clip_and_a_blend(self):
        self.expect(ARM + "animation.clip=Bend animation.loop=no animation.blend=0.5", RING % "'arm'", """
            90 expect objects.ring.posori.position.y == 5 +- 0.001
            +0 expect objects.ring.posori.position.z == 1 +- 0.001
            +1 send lua Object('arm').animation.clip = 'Armature|Idle'
            +15 expect objects.ring.posori.position.z == 1.7 +- 0.1
            +20 expect objects.ring.posori.position.z == 2 +- 0.001""")

    def test_a_player_is_fitted_to_the_body_and_runs_with_a_guessed_clip(self):
        self.expect("player model=arm.gltf", RING % "Player(1)", """
            5 expect objects.ring.posori.position.z == 1.8 +- 0.02
            +0 stick left 0 100
            +90 expect objects.ring.posori.position.z == 2.25 +- 0.05""")

    def test_a_script_plays_one_of_the_players_clips_once_and_stretches_the_model(self):
        self.expect("player model=arm.gltf scale=1", RING % "Player(1)" + " function step() state.clip = Player(1).clip or 'none' end", """
            1 send lua Player(1).clip = 'Bend'
            31 expect objects.ring.posori.position.y == 0.7 +- 0.05
            +0 expect state.clip == Bend
            70 expect state.clip == none
            +1 send lua Player(1).scale = { 1, 1, 0.5 }
            +2 expect objects.ring.posori.position.z == 1 +- 0.02""")

    def test_an_attachment_with_no_bone_follows_a_mannequin(self):
        self.expect("spawn a at=3,0,0", "function init() MakeObject { name = 'dust', posori = {}, attachment = { to = Player(1) } } end",
                    "2 expect objects.dust.posori.position.x == 3\n+0 expect objects.dust.attachment.offset.x == 0")

    def test_unknown_clips_and_bones_list_the_known_ones(self):
        for line, known in ((ARM + "animation.clip=Wave", "Stretch"), ("player model=arm.gltf run=Dash", "Running_A"),
                            ("player model=arm.gltf hide=cuff", "sleeve"), (ARM + "rendermesh.hide=cuff", "sleeve")):
            self.assertRegex(self.call("check", self.write("game.layout", FLAT + line), status=1).stderr, f"(?s)layout:3.*{known}")

    def test_a_solid_collider_takes_its_meshs_shape_and_is_ground(self):
        lines = "object rock at=0,0,9 rendermesh.mesh=ramp rendermesh.scale=8,8,2 collider.solid=yes\nspawn a at=0,2,11"
        self.expect(lines, "", "60 expect player.z == 9.5 +- 0.05")
        self.write("game.layout", "profile modern\n" + lines)
        self.assertEqual(self.call("check", "game.layout").stderr, "")

    def test_a_ray_meets_a_models_triangles_and_a_cylinders_flat_top(self):
        self.expect("", """
            function init()
              MakeObject { posori = { position = { 0, 4, 0 } }, collider = { mesh = 'arm.gltf' } }
              MakeObject { posori = { position = { 9, 0, 1 } }, collider = { cylinder = { radius = 1, half_height = 1 } } }
            end
            function step()
              state.arm = World.ray { origin = { 0.1, 1, 1.5 }, direction = { 0, 1, 0 } }.distance
              state.beside = World.ray { origin = { 0.3, 1, 1.5 }, direction = { 0, 1, 0 } } == nil
              state.top = World.ray { origin = { 9.9, 0, 5 }, direction = { 0, 0, -1 } }.distance
            end""", "2 expect state.arm == 3 +- 0.001\n+0 expect state.beside == yes\n+0 expect state.top == 3 +- 0.001")
