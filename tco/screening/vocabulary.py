"""Words that say little about who a party is. Model-compiled, in lower case and without accents."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> list[str]:
    return [" ".join(group.split()) for group in text.split(",")]


LEGAL_FORMS = _words("""
    ltd limited ltda limitada llc llp lllp inc incorporated corp corporation corporacion corporacao co
    company cia compania companhia compagnie plc gmbh mbh ohg kgaa sarl sarlu srl sprl bvba eurl eireli sapi
    sab sas jsc ojsc cjsc pjsc oao zao pao ooo fgup tov pte pty pvt bhd berhad fze fzc fzco fzllc dmcc wll
    oyj aps kft zrt nyrt sro doo ood eood tbk sti sirketi gongsi aktiengesellschaft aktiebolag kompaniya
""")
"""Dropped wherever they stand."""

SHORT_FORMS = _words("""
    sa ag ab as asa bv nv kg kk oy ou se spa sl slu sc sac saa sae sal saic saci saog sau sca scs cv rl lp
    lda ao ug ua ev pt sia uab ad fz ca me epp eirl est gk pc psc spc jv
""")
"""Also parts of names, so they are dropped only at either end."""

LEGAL_PHRASES = _groups("""
    joint stock, open joint stock, closed joint stock, public joint stock, limited liability, public
    limited, private limited, proprietary limited, limited partnership, limited liability partnership, sdn
    bhd, sendirian berhad, free zone, free zone establishment, sa de cv, sab de cv, sapi de cv, s de rl, de
    rl, s de rl de cv, de cv, s en c, sp z oo, sp zoo, sociedad anonima, sociedade anonima, societe anonyme,
    de capital variable, sociedad limitada, sociedade limitada, sociedad de responsabilidad limitada,
    sociedad por acciones, sociedad por acciones simplificada, societa per azioni, naamloze vennootschap,
    besloten vennootschap, societe a responsabilite limitee, gesellschaft mit beschrankter haftung,
    aktsionernoe obshchestvo, otkrytoe aktsionernoe obshchestvo, zakrytoe aktsionernoe obshchestvo,
    publichnoe aktsionernoe obshchestvo, obshchestvo s ogranichennoi otvetstvennostyu, anonim sirketi,
    federal state unitary enterprise, youxian gongsi, gufen youxian gongsi, kabushiki kaisha, societatea cu
    raspundere limitata, societate pe actiuni, spolka akcyjna, spolka z ograniczona odpowiedzialnoscia,
    societa a responsabilita limitata, tovarystvo z obmezhenoyu vidpovidalnistyu, perseroan terbatas
""")

CONNECTIVES = _words("the of and for de del la las los el y e do da dos das du des et und ve al named after")

# The spellings of one word share a group, so that a translated or shortened name still lines up.
UMBRELLAS = _groups("group grupo groupe gruppe grp, holding holdings, international intl internacional")
TRADES = _groups("""
    technology technologies tech technological tecnologia tecnologias tekhnologii, technical, information
    info, electronic electronics electronica eletronica, electric electrical electricity electro,
    microelectronics, semiconductor semiconductors, system systems sistema sistemas, solution solutions
    soluciones solucoes, service services svcs servicio servicios servicos, trade trading ticaret comercio
    comercial commercial commerce comercializadora, industry industries industrial ind industria industrias
    sanayi, import imports imp importadora, export exports exp exportadora, engineering eng ingenieria
    engenharia, manufacturing mfg, enterprise enterprises empresa, investment investments invest inversiones
    investimentos, bank banco banque, research, institute inst institut instituto institution, science
    sciences scientific sci nauchno, university univ universidad, academy, laboratory laboratories lab labs,
    center centre centro tsentr, development dev desarrollo, communication communications comunicaciones,
    telecom telecommunication telecommunications telecomunicaciones, computer computers computing compute
    computo, network networks redes, data datos, datacenter, cloud nube, digital, software, hardware, server
    servers servidores, hosting, web, internet, equipment equipos, machine machines machinery, device
    devices, component components, product products productos, production, material materials, instrument
    instruments, logistics logistica, shipping, transport transportation transportes, freight, cargo,
    express, supply supplies, distribution distributors distribuidora, construction construccion
    constructora, building, design, bureau, plant factory zavod works, energy energia, power, oil, gas,
    petroleum, petrochemical, chemical chemicals, steel, metal metals, mining, aviation, aerospace,
    aircraft, air, aero, airlines, space, marine maritime, ship, shipbuilding, shipyard, defense defence,
    security, medical, pharmaceutical pharma, food foods, finance financial, capital, fund, insurance,
    management mgmt, consulting consultants consultores consultoria, partners, associates, ventures,
    business, corporate corporativo, association, foundation, agency, office, branch, division, department,
    ministry, concern, global, world worldwide, general gen, national natl nacional, state, federal,
    central, united, public, private, new, advanced, applied, integrated, precision, special, smart,
    intelligent intelligence, innovation innovations, micro, high, optical optics, automation, control,
    mechanical, radio, resources, real, estate, property properties inmobiliaria, media, mobile,
    infrastructure, storage, project projects, store, sales, marketing, brothers bros, sons, ai, it, com
""")

_COUNTING = _groups("""
    one first, two second ii, three third iii, four fourth iv, five fifth, six sixth, seven seventh vii,
    eight eighth viii, nine ninth, ten tenth, eleven eleventh, twelve twelfth
""")
NUMBERS = {text: str(number) for number, group in enumerate(_COUNTING, 1) for text in group.split()}

PLACES = _words("""
    america americas latin latam latinoamerica europe asia africa pacific gulf middle north south east west
    northern southern eastern western usa us uk uae hk china chinese russia russian iran korea japan india
    pakistan taiwan singapore malaysia thailand vietnam indonesia philippines turkey israel egypt germany
    deutschland france italy italia spain espana portugal netherlands switzerland sweden poland ireland
    ukraine belarus canada australia mexico brazil brasil chile colombia argentina peru panama venezuela
    cuba uruguay paraguay bolivia ecuador guatemala hong kong hongkong macau beijing shanghai shenzhen
    guangzhou hangzhou nanjing suzhou wuhan chengdu tianjin chongqing xian hefei wuxi dongguan harbin
    shenyang changsha ningbo qingdao xiamen dalian jinan guangdong jiangsu zhejiang sichuan shandong fujian
    anhui hubei hunan hebei henan shaanxi xinjiang moscow petersburg dubai london tehran
""")

COMMON = _words("""
    star sun sky ocean sea golden gold silver blue red green black white royal grand great prime best top
    alpha beta delta omega sigma apex summit pioneer universal standard union alliance future bright eagle
    lion dragon phoenix atlas orion nova vector quantum link net core super mega ultra city land river san
    santa saint st
""")
"""Many unrelated businesses choose these, so they identify less than a coined word does."""
