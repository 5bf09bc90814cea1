// A window that holds only a web view, as on a head unit.
import QtQuick 2.15
import QtQuick.Window 2.15
import QtWebEngine 1.10

Window {
    width: 1100
    height: 700
    visible: true

    WebEngineView {
        anchors.fill: parent
        focus: true
        url: "about:blank"
    }
}
