import {notebookConfig} from "micropixel/notebook";

// Any of Observable Framework's settings can go here.
export default notebookConfig({title: "My notebook"});
