"""How libraries/sources.cmake takes a pinned source, tried on a made-up library."""

import hashlib
import io
import shutil
import tarfile

from support.program import ROOT, ProgramTest

FILES = {"LICENSE": b"Free.\n", "src/a.c": b"int a;\n"}
LISTING = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in FILES.items())
CHECKSUM = hashlib.sha256(LISTING.encode()).hexdigest()


class PinnedSource(ProgramTest):
    program = shutil.which("cmake")

    def setUp(self):
        super().setUp()
        # With no apt on the path there is no mirror to ask.
        self.environment.update(PATH=str(self.folder), TICKYARD_TARBALLS=str(self.folder / "local"))
        self.write("use.cmake", f"""cmake_minimum_required(VERSION 3.22)
            set(TICKYARD_SOURCES "{self.folder}/sources" CACHE PATH "")
            include("{ROOT}/libraries/sources.cmake")
            pin(tiny 1.0 {CHECKSUM} DEBIAN none MAKER "{(self.folder / 'maker.tar.gz').as_uri()}" FILES src/*.c LICENCES LICENSE)
            use_source(tiny folder)""")

    def archive(self, name, top, files):
        with tarfile.open(self.folder / self.write(name, ""), "w:gz") as archive:
            for path, data in files.items():
                member = tarfile.TarInfo(f"{top}/{path}")
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))

    def kept(self):
        return {str(file.relative_to(folder)): file.read_bytes()
                for folder in self.folder.glob("sources/tiny*") for file in folder.rglob("*") if file.is_file()}

    def test_a_repacked_archive_gives_the_pinned_files_and_no_others(self):
        self.archive("local/tiny_1.0+ds.orig.tar.gz", "another name", {**FILES, "src/unchecked.h": b""})
        self.call("-P", "use.cmake")
        self.assertEqual(self.kept(), FILES)

    def test_other_code_is_passed_over_for_the_makers(self):
        self.archive("local/tiny.tar.gz", "tiny", {**FILES, "src/a.c": b"int b;\n"})
        self.archive("maker.tar.gz", "tiny-1.0", FILES)
        self.call("-P", "use.cmake")
        self.assertEqual(self.kept(), FILES)

    def test_with_no_right_source_it_stops_and_keeps_nothing(self):
        self.archive("local/tiny.tar.gz", "tiny", {**FILES, "src/b.c": b"int b;\n"})
        self.write("maker.tar.gz", "<html>Not found</html>")
        self.refused("-P", "use.cmake", saying="No source of tiny has the checksum")
        self.assertEqual(self.kept(), {})
