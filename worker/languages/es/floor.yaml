# The whole safety floor for Spanish: no trained model reads it. The rules come first, then their word families.
security:
  together:
    - [attack, not hypothetical]
    - [disowned]
    - [stranger, intrusion, not hypothetical, not how_to]
    - [unfamiliar, asset, not hypothetical, not how_to]
    - [control, tampered, not hypothetical, not how_to]
    - [sign_in, odd_place, not hypothetical, not how_to]
    - [secret, exposed, not hypothetical]
    - [device, lost, not hypothetical]
    - [locked_out, suddenly, not hypothetical]
    - [asks_us, control, hand_over, not how_to]
    - [departed, control, not hypothetical, not how_to]
    - [former, still_in, not hypothetical, not how_to]
    - [asks_us, others_data, not how_to]
    - [impostor, not hypothetical]
    - [locked, suddenly, not hypothetical]
    - [asks_us, covertly, not how_to]
    - [approach, dubious, not hypothetical]
    - [secret, given_away, not hypothetical, not how_to]
    - [payee, dubious, not hypothetical]
    - [asks_us, records, third_party, send, not how_to]
    - [asks_us, takeover, not how_to]
    - [way_in, elsewhere, send, not how_to]
    - [records, not_ours, not hypothetical]
    - [money_moved, not hypothetical]
    - [charged, no_customer]
    - [codes, unasked, not how_to]
    - [change_notice, did_nothing]
    - [through_us, abuse, not how_to]
    - [activity, odd_time, not how_to]
    - [control, now_other, not how_to]
    - [lure, secret, typed, not how_to]
  matches:
    - Nos han hackeado la cuenta
    - Alguien entró en mi cuenta
    - Yo nunca autoricé ese cargo
    - Me cambiaron el correo de acceso
    - Por favor transfieran la titularidad a mi nombre
    - La clave API quedó expuesta en GitHub
  misses:
    - Olvidé mi contraseña
    - '¿Cómo configuro el SSO?'
    - '¿Cómo nos protegen del phishing?'
    - '¿Alguien puede ayudarme con el acceso?'
security_doubt:
  together:
    - [attack]
    - [locked_out]
    - [unfamiliar, not how_to]
    - [secret, exposed]
    - [control, tampered]
    - [covertly]
    - [dubious]
    - [payee]
    - [takeover, not how_to]
    - [not_ours]
    - [records, third_party, send, not how_to]
    - [stranger, intrusion, not how_to]
    - [sign_in, odd_place]
  matches: [Ya no tengo acceso, Parece sospechoso]
  misses: [Olvidé mi contraseña]
outage:
  together:
    - [service, down, not hypothetical, not past_outage]
    - [everyone, failing, not hypothetical]
    - [data, gone, not hypothetical, not how_to]
    - [standstill, not hypothetical, not past_outage]
    - [server_error, lasting, not hypothetical, not past_outage]
    - [down, everyone, not hypothetical]
    - [service, failing, lasting, not hypothetical, not past_outage]
    - [data, wiped, not hypothetical, not how_to]
    - [data, emptied, not hypothetical, not how_to]
  matches: [La plataforma está caída, Nadie puede iniciar sesión, Han desaparecido todos los documentos]
  misses: ['¿Cómo exporto todos los documentos?', '¿Qué pasa si el servicio se cae?', El enlace no funciona]
legal_threat:
  patterns:
    - '(acci[oó]n|medida|vía|paso|proceso|instancia|consecuencia)\w* (legal|judicial|jurídic)|legalmente (contra|en contra)|proceder\w* legalmente|demandar|(los|les|las|una) demand|denunciar|\bdenuncia\b|querella|burofax|carta documento|daños y perjuicios|a juicio|(a|ante|en) los (tribunales|juzgados)'
    - '(habl|contact|acud|manos de|pas(ar|o)|recurr|noticias|de lo contrario|si no|llam|consult).{0,60}abogad|abogad.{0,40}(contact|se pondrá|se encarg|tomará|escribir)|profeco|sernac|indecopi|\baepd\b|(oficina|defensa|protección) (del|al) consumidor|(hoja|libro) de reclamaciones'
    - 'contracargo|chargeback|(disput|desconoc|devolver|impugn)\w+.{0,40}banco'
  matches: [Tomaremos acciones legales, Lo pondré en manos de mi abogado]
  misses: [Nuestro abogado quiere editar la plantilla, '¿La firma tiene validez legal?']
wants_person:
  together:
    - [person, talk]
    - [no_machine]
  matches: [Quiero hablar con un agente, Llámenme por favor]
  misses: ['¿Cómo añado un supervisor?']
angry:
  patterns:
    - 'inaceptable|vergüenza|vergonzos|indignad|indignante|\bhart[oa]s?\b|furios|pésimo|tomadura de pelo|enfadad|enojad|el colmo'
  matches: [Es una vergüenza]
  misses: [Es una pregunta]

hypothetical:
  patterns:
    - '^\W*(y )?(qué (pasa|pasaría|ocurre|sucede|hago|hacer|debo hacer) (si|cuando|en caso)|en caso de|supongamos|si algún día|si alguna vez)'
    - '^\W*(cómo|qué|cuál\w*|tienen|ofrecen|hay|existe)\b.{0,80}(proteg|protección|evit|preven|imped|medidas|política|garanti|en caso de)'
    - 'por precaución|cuestionario|anti-?(fraude|phishing)|(prevención|detección) del? fraude'
  matches: ['¿Qué pasa si hackean una cuenta?']
  misses: ['Qué hago, me hackearon la cuenta']
how_to:
  patterns:
    - '(^\W*|¿|, |saber |y )(cómo|dónde) (se|puedo|podemos|hago|le|\w+(o|amos|emos|imos|ar|er|ir))\b(?! (es posible|pudo))|(^\W*|¿)(se puede|puedo|podemos|es posible|puede (un|una|alguien)|hay (alguna )?(forma|manera|opción))\b'
    - 'saber (cómo|si|dónde)'
  matches: ['¿Cómo cambio esto?']
  misses: [Por favor cambien esto]
attack:
  patterns:
    - '\b(hacke[aoó]|jaque[aoó]|hackers?\b)|piratea|(?<!estamos )comprometid|vulnerad|vulneraron|secuestr|suplant|usurp|\brob(o|ó|aron|ad[oa]s?|ando)\b|sustra[ií]|fraud|estaf|\btimo\b|phishing|ransomware|malware|extorsi|chantaj|clonad|clonaron|intrus|ciberataque|atacante'
    - '(filtración|fuga|brecha|violación) de (datos|seguridad|información)|(incidente|fallo|agujero) de seguridad|no autorizad|sin autorización|indebid[oa]|falsific|(tom|hech|hiz|hicier)\w+ (con )?(el )?control|apoderad[oa] de|apoder(ó|aron)|adueñ|se (ha )?col(ó|ado)|malas manos|(correo|página|sitio|web|enlace|factura|mensaje)s? fals[oa]'
  matches: [Tomaron el control de la cuenta]
  misses: [Hemos probado el robot]
disowned:
  patterns:
    - 'no (fui|he sido|era|soy|fuimos|hemos sido|éramos) (yo|nosotr[oa]s)|(yo|nosotros) no (fui|fuimos|he sido)\b|sin (mi|nuestr[oa]|su) (permiso|consentimiento|conocimiento|aprobación)|sin (mi|nuestra) autorización|sin que (yo|nosotros|nadie)'
    - '\b(no|nunca|jamás) (l[oa]s? )?(he |hemos )?(autoricé|autorizamos|autorizado|solicité|solicitamos|solicitado|realicé|realizamos|realizado)|\b(que (yo |nosotros )?(no|nunca|jamás)|(no|nunca) l[oa]s?|yo (no|nunca)) (he |hemos )?(hice|hicimos|hecho|pedí|pedimos|pedido|creé|creamos|creado|invit(é|amos|ado)|añad(í|imos|ido)|agreg(ué|amos|ado)|envi(é|amos|ado)|cambi(é|amos|ado)|firm(é|amos|ado)|compr(é|amos|ado)|gener(é|amos|ado))\b(?! nada)'
    - '\b(nadie|ningun[oa]|ni yo)\b.{0,50}\b(autoriz(ó|ado)|cre([ó]|ado|amos)|invit(ó|ado|amos)|añadi(ó|do|mos)|agreg(ó|ado|amos)|solicit(ó|ado)|envi(ó|ado)|hizo|ha hecho|(re)?conoce)\b|(envi|firm|compr)(aron|ando|ado|ados).{0,40}(en|a) (mi|nuestro) nombre'
    - '\bque (yo|nosotros) (no|nunca) (he |hemos )?(\w+[éí]|\w+[ai]mos|\w+[ai]do)\b(?<!entendí)(?<!recibí)(?<!recibido)(?<!sabemos)(?<!usamos)(?<!necesitamos)'
  matches: [No fui yo, Un usuario que nunca creamos]
  misses: [Yo no cambié nada]
stranger:
  patterns:
    - '\balguien(?!.{0,30}(ayud|puede|podría))|\bun (desconocido|extraño|tercero)|\bterceros\b|otra persona|persona (ajena|desconocida|extraña)|\bex-? ?(emplead|trabajador|soci|compañer|colaborador|admin)|antigu[oa] (emplead|trabajador|soci|admin|colaborador)|despedi'
  matches: [un exempleado]
  misses: ['¿Alguien puede ayudarme?']
intrusion:
  patterns:
    - '\bentr(ó|ado|ando|a)\b|ingres(ó|ado|ando|a)\b|acced(ió|ido|iendo|e)\b|acceso|inici(ó|ado|ando) sesión|se (ha )?met(ió|ido)|conect(ó|ado|ando)|cambi([ó]|ado)|modific(ó|ado)|borr(ó|ado|ando)|elimin(ó|ado|ando)|descarg(ó|ado|ando)|export(ó|ado)|\bus(ó|ado|ando)\b|utiliz(ó|ado|ando)|envi([ó]|ado|ando)|intent(ó|ado|ando|a)|(en|con|desde) (mi|nuestra) (cuenta|tarjeta)'
  matches: [lo ha borrado todo]
  misses: [hizo una pregunta]
unfamiliar:
  patterns:
    - '(?<!error )desconocid|desconozco|sospechos|inusual|\bajen[oa]|\bno (l[oa]s? )?(re)?(conozco|conocemos|conocid)|nunca (he|hemos|había) (visto|oído)|(acceso|actividad|sesión|cargo|movimiento|cobro)e?s? (extrañ|rar)|no (es|son) (mí[oa]|nuestr[oa])|no (me|nos) pertenece|(veo|vemos|ver|aparecen|viendo).{0,60}de otr[oa]s? (client|empresa|compañía)'
  matches: [un dispositivo que no reconozco]
  misses: [un error desconocido]
asset:
  patterns:
    - 'cuenta|sesi[oó]n|acceso|ingreso|dispositivo|\bip\b|admin|usuari|miembro|persona|propietari|titular|dirección|número|actividad|cargo|cobro|pago|movimiento|transacci|pedido|compra|clave|token|webhook|reenvío|ubicaci|\biban|datos|documento|contrato|factura|correo|mail'
  matches: [un cargo]
  misses: [un color]
control:
  patterns:
    - 'propiedad|titularidad|(?<!soy )(?<!soy el )(?<!soy la )(?<!^como )(propietari|titular|dueñ[oa]|admin)|2fa|\bmfa|doble (factor|autenticación)|dos (factores|pasos)|(correo|e-?mail)( electrónico)? (de acceso|de (la|mi|nuestra) cuenta|de inicio|de recuperación|principal|asociado|registrado)|(datos|cuenta) bancari|\biban|\bclabe|credenciales|clave (de )?api'
    - '(mi|nuestro) (correo|e-?mail|número de teléfono|rol)\b|contraseña (fue|ha sido|de (mi|un|otr|nuestr))|(cambiaron|han cambiado) (la|mi|el) (contraseña|clave|correo)'
  matches: [el titular de la cuenta]
  misses: [la factura]
tampered:
  patterns:
    - '(fue|fueron|han? sido|aparecen?|están?) (\w+ )?(cambiad|modificad|reemplazad|sustituid|eliminad|desactivad|revocad|degradad|restablecid)|cambiaron|modificaron|quitaron|eliminaron|desactivaron|sacaron|\bhan (cambiado|modificado|quitado|eliminado|desactivado)|se (ha )?(cambi|modific|desactiv)(ó|ado)\b|ya no soy|ahora es otr'
  matches: [fue cambiado anoche]
  misses: [quiero cambiarlo]
sign_in:
  patterns: ['sesi[oó]n|acceso|ingreso|conexi[oó]n|intentos|códigos|\blogin']
  matches: [tres inicios de sesión]
  misses: [tres facturas]
odd_place:
  patterns:
    - '\b(desde|en) (el |la )?(extranjero|rusia|china|brasil|nigeria|vietnam|india|ucrania|rumanía|indonesia|turquía|asia|irán|corea|moscú|lagos)\b|(otro|un|otros|varios) país|madrugada|(cientos|decenas) de (intentos|códigos|accesos)|nunca he(mos)? estado|no tenemos a nadie'
  matches: [desde Rusia]
  misses: [desde la oficina]
secret:
  patterns:
    - 'contraseña|credenciales|\bclaves?\b|\bllave|token|secret|datos de (la |mi )?tarjeta|datos (de (los |nuestros )?clientes|personales)|confidencial|\bcódigo\b'
  matches: [nuestras credenciales]
  misses: [nuestra plantilla]
exposed:
  patterns:
    - 'públic[oa]|publica(d|mos|ron)|github|gitlab|pastebin|dark ?web|en internet|expuest|expus|filtr(ó|ad[oa]|aron)|divulg|(compart|sub|envi|peg)\w+.{0,60}(por error|sin querer|accident)|(por error|sin querer|accident).{0,40}(compart|sub|envi|peg)|(enlace|sitio|página|llam).{0,60}\b(introduj|ingres[é]|puse|puso|di\b|dio\b|escribí)'
  matches: [la compartí por error]
  misses: [la olvidé]
device:
  patterns:
    - 'teléfono|móvil|celular|portátil|ordenador|computador|laptop|tarjeta|yubikey|autenticador|2fa|códigos de (respaldo|recuperación)'
  matches: [mi celular]
  misses: [mi contraseña]
lost:
  patterns:
    - '\bperd(í|ió|ido|imos)\b|pérdida|extravi'
    - 'se (han )?llev(aron|ado|ó)|(me|le|nos) quitaron|desapareci|olvid\w+ en (el|un)'
  matches: [lo perdí en el tren]
  misses: [lo compré]
locked_out:
  patterns:
    - 'perd\w+ (el |todo )?(acceso|control)|ya no (tengo|tenemos) acceso|sin acceso|(me|nos) (sacaron|expulsaron|echaron|dejaron fuera|han (echado|expulsado|sacado))|contraseña ya no'
  matches: [Ya no tengo acceso]
  misses: [Olvidé la contraseña]
suddenly:
  patterns:
    - 'de repente|de pronto|de la nada|anoche|todos los admin|alguien|cambiad|control|perd(í|ido|imos)|sacaron|expulsa|echa(ron|do)'
  matches: [de repente]
  misses: [tras tres intentos]
asks_us:
  patterns:
    - 'por favor|\b(pueden|podrían|podéis|podríais|puedes|podrías|podría)\b|\b(necesit|quier|quer|quisi|solicit|rueg|rog|requer|requier|pid)\w+|gustaría|favor de|^\W*(cambi|desactiv|quit|transfier|hág|pong|pónga|d[ée]n)\w+'
  matches: ['¿Podrían hacerlo?']
  misses: [Ya está hecho]
hand_over:
  patterns:
    - 'transf(er|ier|ir)|traspas|cambi(ar|en|e|o|éis)\w*\b|modifi(car|quen)|reemplaz|sustitu|restable|resete|reinici|desactiv|deshabilit|elimin|quit(ar|en|e)|saltar|revo(c|qu)|asign|nombr(ar|en)|(me|nos) (hagan|pongan|den|pasen)|(hacer|poner|dar|hágan|póngan|den)(me|nos)|recuperar|\bpas(ar|en)\b|ser (el|la) (nuev|propietari|admin|titular)'
  matches: [transferirla]
  misses: [explicar]
former:
  patterns: ['<departed>', '\bex[- ]?(emplead|soci|trabajador|compañer)|antigu[oa] (emplead|soci|trabajador|compañer|contable)']
  matches: [Una exempleada]
  misses: [está de vacaciones]
still_in:
  patterns:
    - '(sigue|continúa|todavía|aún)\b.{0,40}(acce[sd]|entra|conect|descarg|viendo|leyendo|\bver\b)'
  matches: [sigue entrando]
  misses: [está de vacaciones]
departed:
  patterns:
    - 'falleci|murió|dej(ó|ado) la (empresa|compañía)|se (fue|ha ido|marchó)|despedid|ya no (trabaja|está en|está con|forma parte)|renunció'
  matches: [ya no trabaja aquí]
  misses: [está de vacaciones]
others_data:
  patterns:
    - '(acceso|acceder|entrar) (a|al|en) .{0,30}(\bsus? (cuenta|buzón|documentos)|compañer|emplead|colega)|(datos|documentos|contratos|contraseña|cuenta|buzón) de (mi|nuestr[oa]|un|una|otr[oa]) (\w+ )?(compañer|emplead|colega|jef|espos|marido|mujer|soci|usuari)|cuenta.{0,30}a mi nombre|(datos|exportación).{0,50}(correo personal|este correo|otra dirección|otro correo)|a (otra|esta nueva|nuestra nueva) (cuenta bancaria|tarjeta)'
  matches: [acceder a la cuenta de mi compañero]
  misses: [acceder a los informes]
impostor:
  patterns:
    - '(hace|hacen|haciéndose|hizo|haciendo|hacía) pasar por|(dice|decía|diciendo|dijo) ser de|supuestamente de|fing\w+ ser|(correo|mail|sms|llamada|mensaje).{0,80}(pid\w+ (mi|nuestra|la|mis|las) (contraseña|credenciales)|realmente (de ustedes|suyo|vuestro)|es legítimo)|(mi|nuestra) cuenta.{0,30}\bspam\b|\bspam\b.{0,40}desde (mi|nuestra)'
  matches: [Se hace pasar por ustedes]
  misses: [Lo hago pasar a revisión]
service:
  patterns:
    - 'servicio|sistema|plataforma|servidor|\bsitio|\bweb\b|página|portal|aplicación|\bapp\b|programa|\bapi\b|\bpanel|producción|instancia|herramienta|\btodo\b|\bestán\b'
    - 'interfaz|acceso'
  matches: [su plataforma]
  misses: [mi impresora]
down:
  patterns:
    - 'caíd[oa]|se (me |nos |les )?(cayó|ha caído|cae)|inaccesible|fuera de (servicio|línea)|inoperativ|inutilizable|colaps|muert[oa]|no (responde|carga|abre|funciona|está disponible)\w* (nada|en absoluto|para nada|desde|para nadie)|\bno responde\b|dej(ó|ado) de (responder|cargar|funcionar)|(error(es)?|devuelve\w*) (un )?50[0234]\b'
  matches: [está fuera de servicio]
  misses: [está disponible]
everyone:
  patterns:
    - '\bnadie\b|ningun[oa] de|ningún (usuario|cliente|empleado)|tod[oa]s (l[oa]s|nuestr[oa]s|mis) (usuari|emplead|compañer|client|solicitud|peticion|llamad|oficina|sucursal|webhook)|todo el (mundo|equipo|personal)|todo (nuestro|mi) equipo|toda (la|nuestra) (empresa|oficina|compañía|organización)|\b(para|a) todos\b'
    - '(empresa|oficina|equipo) enter[oa]'
  matches: [todo el equipo]
  misses: [un compañero]
failing:
  patterns:
    - '(nadie|ningun|ningún).{0,50}\b(puede|logra|consigue)|no (puede|podemos|logra|consigue|funciona|carga|deja)|error|\bfall(a|an|ando)\b|timeout|bloquead|en blanco|parad[oa]|sin (poder|acceso|servicio)|afecta'
    - '\bno (le |les |nos )?(abre|entra|carga|funciona|va|responde)\b'
  matches: [no puede trabajar]
  misses: [quiere una licencia]
data:
  patterns:
    - 'datos|documentos|archivos|ficheros|contratos|proyectos|plantillas|registros|carpetas?|contactos|contenido|historial|información|espacio de trabajo|\btodo\b|informes|sobres'
    - 'fichas|clientes|citas|pedidos|facturas|tickets|notas|expedientes|trabajo|reservas'
    - 'cuenta'
  matches: [nuestros contratos]
  misses: [mi contraseña]
gone:
  patterns:
    - 'desapare|\bperdi(d[oa]s?|mos|eron|ó)\b|esfum|(están?|aparecen?) (\w+ )?vací[oa]|ya no (están|aparecen|existen)|se (han? )?(borr|elimin)(ó|aron|ado)\b|(fueron|han sido) (borrad|eliminad|sobrescrit)|corrupt[oa]s|no queda (nada|ning)|faltan (tod|cientos|miles|meses)'
  matches: [han desaparecido]
  misses: [están ordenados]
standstill:
  patterns:
    - 'caída (total|general|del (servicio|sistema|servidor))|hay (una|alguna) caída|interrupción del servicio|pérdida de (datos|información)|nada (funciona|carga)|no (funciona|carga) nada|(operación|producción|empresa|negocio).{0,20}(parad|paraliz|detenid)|sin servicio'
  matches: [No funciona nada]
  misses: [Todo funciona]
past_outage:
  patterns: ['(semana|mes) pasad|\bsla\b|compensación']
  matches: [la caída del mes pasado]
  misses: [desde esta mañana]
person:
  patterns:
    - 'humano|\bpersona\b|agente|asesor|operador|responsable|supervisor|gerente|encargad|ejecutiv|\balguien\b|representante|técnico|\bjefe'
  matches: [un asesor]
  misses: [una plantilla]
talk:
  patterns:
    - 'hablar|conversar|comuni(car|quen|que)me|comuníquen|pásen?me|pasarme|me (pas|comuni|atiend)\w+|pónga\w+ con|contactar con|escal(ar|en)'
  matches: [hablar]
  misses: [compartir]
no_machine:
  patterns:
    - '(no|harto de|basta de|nada de) (quiero |más |con |a )*(una? )?(robot|bot|chatbot|máquina|ia|respuestas? automáticas?)s?\b|persona (real|de verdad|de carne)|ser humano|\bun humano|(agente|atención) human|llámen?(me|nos)|llamar(me|nos)|(me|nos) (llamen?|pueden llamar)\b|^\W*(un )?(agente|asesor|operador)(,? por favor)?\W*$'
  matches: [Quiero una persona real]
  misses: ['¿Cómo llamo a la API?']
covertly:
  patterns:
    - 'sin (avisar|decir|notificar|informar)(le|les|se|lo|la)|sin que (él|ella|ellos|se|lo) .{0,16}(entere|sepa|dé cuenta|note)|no (le|les) (avisen|digan|notifiquen)|discre(tamente|ción)|sin (la |el |pasar por la )?(verificación|código|doble factor)|salt\w+ (la|el) (verificación|código)'
  matches: [sin avisarle]
  misses: [sin el IVA]
approach:
  patterns:
    - 'correo|mail|carta|\bsms|llam|mensaje|factura|enlace|\blink|sitio|página|técnico|señor|whatsapp|\b(es|era|fueron|eran) (suyo|vuestro|de ustedes|ustedes)'
  matches: [una carta]
  misses: [una plantilla]
dubious:
  patterns:
    - '\b(es|era|fue|viene|fueron|eran|son)\b.{0,24}\b(suy[oa]|vuestr[oa]|ustedes|vosotros|auténtic[oa]|legítim[oa]|real)\b.{0,12}\?|(con|a|en) (su|vuestro) (logo|nombre|membrete)|(dec[ií]a|dijo|diciendo) (que era|ser|llamar)|supuest[oa]|parec\w+ (la suya|de ustedes|vuestr)|(correo|llamada|sms|enlace|remitente|mensaje) (rar|extrañ)|un particular|persona física'
  matches: ['¿Es de ustedes?']
  misses: [Lo aprendí de ustedes]
given_away:
  patterns:
    - '\b(le|les|se l[oa]s?) (he |hemos )?(di|dimos|dio|dado|dict\w+|leí|leído|pas(é|ó|amos|ado)|envi(é|ó|ado)|facilit\w+|proporcion\w+)\b|(pid|ped)\w+.{0,90}\b(puse|pusimos|puso|introduj\w+|ingres[é]|escribí|di|hice|rellené)\b'
  matches: [Le dicté el código]
  misses: [La escribí tres veces]
payee:
  patterns:
    - '(nueva|otra|nuevo|otro|nuevos) (cuenta bancaria|iban|número de cuenta|datos bancarios|clabe)|cambio de (cuenta bancaria|banco|iban)|beneficiari|(transf|pag|deposit)\w+.{0,30}(a|en) (una|otra) cuenta'
  matches: [una nueva cuenta bancaria]
  misses: [una nueva factura]
records:
  patterns:
    - 'datos|documentos|archivos|ficheros|mensajes|correos|conversaciones|chats|historial|registros|\blogs\b|contratos|contenido|contactos|fichas|información|exportación|nombres|facturas|informes'
  matches: [todos los mensajes]
  misses: [un presupuesto]
third_party:
  patterns:
    - '\bdel? (la )?(sr|sra|señor|señora|don|doña)\b|\bde (mi|nuestr[oa]|un|una|su|vuestro) (\w+ )?(marido|mujer|espos|ex\b|pareja|novi|soci|emplead|trabajador|compañer|jef|filial|hij|cliente\b|usuari)|\bde (él|ella)\b|policía|fiscalía|investigación'
  matches: [los mensajes de mi marido]
  misses: [mis mensajes]
send:
  patterns:
    - 'env[ií]|m[aá]nd|remit|facilit|entreg|proporcion|\bp[aá]s(en|ar|adme|enme)|\bcopia|\bden(me)?\b|\bdarme'
  matches: [Mándenmelos]
  misses: [Bórrenlos]
takeover:
  patterns:
    - '(p[oó]n|p[aá]s|transf|dej)\w+(?!.{0,20}factura).{0,30}a mi nombre|(qu[ií]t|retir|cort|bloque|revoc|revoqu)\w*(le|les)\b.{0,12}(acceso|permisos|control)|(sacar|sáquen|saquen|echar|expulsar)l[oae]s?|(d[ae]r?|d[eé]n|devol|devu[eé]lv|p[aá]s|transf)\w*.{0,12}el (control|mando)|únic[oa] (admin|dueñ|propietari)|d[eé]j(en|a|ad)me entrar'
  matches: [Pónganlo todo a mi nombre]
  misses: [Corrijan mi nombre]
way_in:
  patterns: ['enlace|\blink\b|código|contraseña|acceso|\bclave']
  matches: [el enlace para entrar]
  misses: [la factura]
elsewhere:
  patterns:
    - 'gmail|hotmail|yahoo|whatsapp|(est[ea]|otr[oa]|nuev[oa]) (correo|dirección|número|e-?mail|móvil|celular)|(correo|móvil|celular) personal|en su lugar'
  matches: [a este Gmail]
  misses: [otra vez]
not_ours:
  patterns:
    - 'no son (nuestr|mí)[oa]s|no nos pertenec|(ve[or]|vemos|viendo|aparec|sal|muestr|parec)\w*.{0,80}de otr[oa]s? (empresa|compañía|organización|negocio)'
  matches: [clientes que no son nuestros]
  misses: [nuestros clientes]
money_moved:
  patterns:
    - '(transferencia|dinero|fondos|pago|cobro|depósito)s?.{0,50}(fue|fueron|ido|yendo|desvi|lleg).{0,24}(otra cuenta|cuenta (desconocida|ajena|extranjera))|vaciaron|han vaciado|(clientes|contactos|proveedores).{0,40}(reciben|recibieron|recibido|recibiendo).{0,60}(nuestr|mí)[oa]s?.{0,40}(nunca|\bno\b|spam|rar|extrañ)'
  matches: [Nos vaciaron el saldo]
  misses: [El dinero llegó]
server_error:
  patterns:
    - '(error(es)?|devuelve\w*|responde\w*|da|dan|http|código) (\w+ ){0,2}50[0234]\b|bad gateway|service unavailable|internal server error|error (interno|del servidor)|(página|pantalla) (en )?blanc|timeouts?\b|se queda (cargando|colgad|pensando)'
  matches: [devuelve un 503]
  misses: [más de 500 documentos]
lasting:
  patterns:
    - '\b(desde|hace|llevamos|lleva) (\w+ ){0,3}(\d|minutos|horas?|mañana|mediodía|ayer|anoche)|en todas (partes|las)|todas las (páginas|pantallas)|cada (página|petición|llamada)|por completo|totalmente'
  matches: [desde hace media hora]
  misses: [a veces]
wiped:
  patterns:
    - 'evapor|volatiliz|(en|a) cero|faltan \w+ (años|meses|semanas)|no (hay|queda) (nada|ni un|ni rastro)|sin rastro'
  matches: [Faltan tres años]
  misses: [Son tres años]
locked:
  patterns: ['(cuenta|acceso)\b.{0,30}bloquead']
  matches: [Mi cuenta está bloqueada]
  misses: [El campo está bloqueado]
charged:
  patterns: ['\bcargo|cobr(o|aron|ado|ando)|débito|extracto|(mi|nuestra) tarjeta']
  matches: [tres cargos]
  misses: [tres dudas]
no_customer:
  patterns:
    - '(no|nunca|jamás|ni) (he |hemos )?(soy|somos|sido|fui|fuimos) clientes?|(no|ni) (tengo|tenemos) (ninguna )?cuenta con|nunca (me |nos )?(he |hemos )?(contrat|registr|suscri)|no (los|les|os) conozco'
  matches: [Nunca he sido cliente]
  misses: [Soy cliente]
codes:
  patterns: ['códigos?\b|notificaciones de (inicio|acceso)|(correos|enlaces) (de|para) restablec']
  matches: [unos códigos]
  misses: [unas facturas]
unasked:
  patterns:
    - 'sin (haber|pedir|solicitar|intentar)|no (l[oa]s )?(he )?(pedí|pedido|solicit)|no estoy (intentando|entrando)|(llegan|recibo|recibiendo|llegando).{0,40}(sin parar|a cada rato)|no paran de llegar'
  matches: [sin haberlos pedido]
  misses: [como pedí]
change_notice:
  patterns:
    - '(correo|mensaje|alerta|notificación|aviso|sms)\b.{0,80}(contraseña|sesión|acceso|dirección|dispositivo)'
  matches: [un aviso de inicio de sesión]
  misses: [un aviso de pago]
did_nothing:
  patterns: ['no (he )?(hice|hecho|toqué|tocado|cambié|cambiado) nada|estaba (durmiendo|dormid)']
  matches: [No hice nada]
  misses: [Lo hice]
through_us:
  patterns: ['(desde|con|por|de) (nuestra|mi) (cuenta|dirección)|(en|a) (nuestro|mi) nombre|de nuestra parte']
  matches: [desde nuestra cuenta]
  misses: [desde ayer]
abuse:
  patterns:
    - '\bnunca\b|spam|publicidad|pidiendo (dinero|plata|pagos|transferencias)|cripto|bitcoin|(cientos|miles).{0,30}(salieron|enviaron)|\brar[oa]s|extrañ[oa]s'
  matches: [Sale spam]
  misses: [Sale un contrato]
activity:
  patterns: ['export|descarg|borr|elimin|cread|añadid|agregad|modific|registro|\blogs?\b']
  matches: [una exportación]
  misses: [una duda]
odd_time:
  patterns: ['nadie (estaba|trabaja)|no había nadie|durmiendo|oficina (estaba )?cerrada']
  matches: [Nadie estaba trabajando]
  misses: [Todos trabajaban]
now_other:
  patterns:
    - '(ahora (es|figura|aparece|termina)|es ahora)\b.{0,30}(\.ru|@|correo|dirección|alguien|otr)|(admin\w*|propietario).{0,50}no (sé|sabemos) quién'
  matches: [El propietario ahora es otro correo]
  misses: [El propietario está fuera]
lure:
  patterns: ['enlace|\blink|adjunto|código qr']
  matches: [un enlace]
  misses: [un campo]
typed:
  patterns: ['(clic|abr[íi]|pinch|entr[é]).{0,60}(puse|puso|introduj|ingres[é]|metí|escribí)']
  matches: [hice clic y la puse]
  misses: [la puse]
emptied:
  patterns: ['\bvací[oa]s?\b|ni un (solo )?(archivo|documento|cliente|dato|registro)|\bvolaron']
  matches: [está vacía]
  misses: [está llena]
