/** The entry of an exported page. */
import "./styles/shared.css";
import { embedded, type Export } from "./bundle/embedded";
import { open } from "./bundle/store";
import { Logo } from "./ui/Icon";
import { Overlays } from "./ui/overlays";
import { mount, pageData } from "./ui/page";
import { READING_VIEWS, Workspace } from "./views/Workspace";

void open(embedded(pageData<Export>()));
mount(
  <>
    <Workspace views={READING_VIEWS} leading={<Logo />} />
    <Overlays />
  </>,
);
