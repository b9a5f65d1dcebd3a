import io.kaitai.struct.ByteBufferKaitaiStream;
import io.kaitai.struct.KaitaiStream;
import io.kaitai.struct.KaitaiStruct;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints what the generated readers on the class path make of some bytes, as read.py does. */
public class Read {
    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder output = new StringBuilder();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ", -1);
            output.append(read(words[0], HexFormat.of().parseHex(words[1]))).append('\n');
        }
        System.out.print(output);
    }

    static String read(String name, byte[] bytes) throws Exception {
        KaitaiStream stream = new ByteBufferKaitaiStream(bytes);
        try {
            Object parsed = Class.forName(name).getConstructor(KaitaiStream.class).newInstance(stream);
            return shown(stream.isEof() ? parsed : "bytes are left over");
        } catch (InvocationTargetException error) {
            return shown(error.getCause().toString());
        }
    }

    static String shown(Object value) throws Exception {
        if (value instanceof KaitaiStruct) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            members.add("\"_type\":" + shown(value.getClass().getSimpleName()));
            for (Method method : value.getClass().getDeclaredMethods()) {
                if (method.getParameterCount() == 0 && !method.getName().startsWith("_")) {
                    members.add(shown(method.getName().toLowerCase(Locale.ROOT)) + ":" + shown(method.invoke(value)));
                }
            }
            return members.toString();
        }
        if (value instanceof List<?> list) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : list) items.add(shown(item));
            return items.toString();
        }
        if (value instanceof byte[] bytes) return "{\"_hex\":\"" + HexFormat.of().formatHex(bytes) + "\"}";
        if (value instanceof String text) return quoted(text);
        if (value instanceof Float number) return shown(number.doubleValue());
        if (value instanceof Double number && !Double.isFinite(number)) {
            return quoted(number.isNaN() ? "nan" : number > 0 ? "inf" : "-inf");
        }
        return String.valueOf(value);
    }

    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char unit : text.toCharArray()) {
            boolean isPlain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\';
            json.append(isPlain ? String.valueOf(unit) : "\\u" + HexFormat.of().toHexDigits(unit));
        }
        return json.append('"').toString();
    }
}
